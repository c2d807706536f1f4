//! Prints the viewer's `protocol.ts`.

fn main() {
    print!("{}", ecotone_live::protocol::typescript());
}

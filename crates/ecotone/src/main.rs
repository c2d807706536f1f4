//! The `ecotone` command.

fn main() -> std::process::ExitCode {
    ecotone::cli::main(std::env::args_os()).into()
}

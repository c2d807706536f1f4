/** A cache of bounded weight, which forgets what has gone unused for longest. */
export class Recent<Key, Value> {
  private young = new Map<Key, Value>();
  private old = new Map<Key, Value>();
  private weight = 0;

  /** It holds at least the latest `capacity` of weight, and at most about twice that. */
  constructor(
    private readonly capacity: number,
    private readonly weigh: (value: Value) => number,
  ) {}

  get(key: Key): Value | undefined {
    const young = this.young.get(key);
    if (young !== undefined) return young;
    const old = this.old.get(key);
    return old === undefined ? undefined : this.add(key, old);
  }

  add(key: Key, value: Value): Value {
    if (this.weight >= this.capacity) [this.old, this.young, this.weight] = [this.young, new Map(), 0];
    this.young.set(key, value);
    this.weight += this.weigh(value);
    return value;
  }
}

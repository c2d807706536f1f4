/** A handler that a double click calls once. Its second click may fall on whatever has taken the first one's place. */
export function single(act: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail > 1) event.preventDefault();
    else act();
  };
}

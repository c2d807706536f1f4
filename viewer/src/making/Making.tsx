export function Making(): null {
  return null;
}

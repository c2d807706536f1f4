export type Cell = string | number | null;

/** As RFC 4180 describes. */
export function toCsv(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(toField).join(",")}\r\n`).join("");
}

function toField(cell: Cell): string {
  if (typeof cell !== "string") return Number.isFinite(cell) ? String(cell) : "";
  // A spreadsheet would run a name that starts like a formula.
  const text = /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : cell;
  // Some spreadsheets also split at tabs and semicolons.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The first line says what separates the cells, so that nothing has to be worked out. */
export function tableText(rows: string[][]): string {
  return `sep=,\n${csvLines(rows)}`;
}

export function csvLines(rows: string[][]): string {
  const cell = (text: string): string => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
}

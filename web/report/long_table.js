/** @import { Child } from "../shared/dom.js" */
import { folded, table } from "../shared/dom.js";
import { whole } from "../shared/format.js";

const rowsShown = 12;
const mostRows = 300;

/** The first rows, and the others folded away. @param {string} caption @param {string[]} header @param {Child[][]} rows @param {string} note @param {string} file */
export function longTable(caption, header, rows, note, file) {
  const rest = rows.slice(rowsShown, mostRows);
  const beyond = rows.length > mostRows ? `All ${whole(rows.length)} rows are in tables/${file}.csv.` : "";
  return [
    table(caption, header, rows.slice(0, rowsShown), { note }),
    rest.length > 0 &&
      folded(`${rest.length} more rows`, table(`${caption} Continued.`, header, rest, { note: beyond })),
  ];
}

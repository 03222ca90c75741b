// A list that has `as`: its rows in columns, and its bars.

/**
 * @typedef {{ label: string, shape: string, args: object }} Chip
 * @typedef {{ columns: { label: string, sort: Chip | null }[], download: string,
 *   rows: { text: string, href: string }[][], ticks: { value: number }[],
 *   series: { column: number, values: number[] }[] }} Rows
 */

/**
 * @param {{ table: Rows, items: { actions: Chip[] }[],
 *   buttons: (chips: Chip[]) => import("react").ReactNode }} props
 */
export function Table({ table: { columns, rows, download }, items, buttons }) {
  return (
    <>
      <table>
        <thead>
          <tr>
            {columns.map(({ label, sort }, i) => (
              <th key={i}>{sort ? buttons([sort]) : label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map(({ text, href }, i) => (
                <td key={i}>{href ? <a href={href}>{text}</a> : text}</td>
              ))}
              <td>{buttons(items[row].actions)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <a href={download}>Download CSV</a>
    </>
  );
}

const HEIGHT = 100;
const BAR = 20;

/** @param {{ table: Rows }} props */
export function Chart({ table: { columns, rows, series, ticks } }) {
  const [least, most] = [ticks[0]?.value ?? 0, ticks.at(-1)?.value ?? 1];
  const y = (/** @type {number} */ value) => (HEIGHT * (most - value)) / (most - least);
  const group = BAR * (series.length + 1);
  const label = series.map(({ column }) => columns[column].label).join(", ");
  return (
    <svg role="img" aria-label={label} width={group * rows.length} height={HEIGHT}>
      {series.map(({ column, values }, place) =>
        values.map((value, row) => (
          <rect
            key={`${column} ${row}`}
            x={row * group + place * BAR}
            y={y(Math.max(value, 0))}
            width={BAR}
            height={Math.abs(y(value) - y(0))}
            opacity={1 / (place + 1)}
          >
            <title>{`${rows[row][0].text}: ${rows[row][column].text}`}</title>
          </rect>
        )),
      )}
    </svg>
  );
}

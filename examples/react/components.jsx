// One component for each type of element in a pour.
import { createContext, useContext } from "react";
import { Chart, Table } from "./table.jsx";

/**
 * @typedef {{ label: string, shape: string, args: object }} Chip
 * @typedef {{ label: string, text: string, href?: string }} Fact
 * @typedef {{ id: string, title: string, actions: Chip[], view: Record<string, string> }} Item
 * @typedef {{ value: unknown, label: string }} Option
 * @typedef {{ name: string, label: string, hidden: boolean, value: unknown,
 *   error: string | null, options: Option[] }} Field
 * @typedef {{ props: any, children?: import("react").ReactNode }} Given
 */

/** Takes a turn, with any body that `POST /-/utter` takes. */
export const Send = createContext(/** @type {(input: object) => void} */ (() => {}));

/** @param {{ input: object, label: string }} props */
function Button({ input, label }) {
  const send = useContext(Send);
  return <button onClick={() => send(input)}>{label}</button>;
}

/** @param {Chip[]} chips */
const buttons = (chips) =>
  chips.map(({ label, shape, args }) => (
    <Button key={label} input={{ shape, args }} label={label} />
  ));

/** @param {Fact[]} facts */
const figures = (facts) =>
  facts.map(({ label, text, href }, i) => (
    <p key={i}>
      {label}: {href ? <a href={href}>{text}</a> : text}
    </p>
  ));

/** @param {Item[]} items */
const cards = (items) => (
  <ul>
    {items.map(({ id, title, view, actions }) => (
      <li key={id || title}>
        {view.image && <img src={view.image} alt="" width="160" />}
        <h3>{title}</h3>
        <p>{view.amount}</p>
        {buttons(actions)}
      </li>
    ))}
  </ul>
);

/** @param {{ field: Field }} props */
function Control({ field: { name, label, value, options, error } }) {
  const shared = { name, defaultValue: String(value ?? "") };
  const choices = [{ value: "", label: "" }, ...options].map((option) => (
    <option key={String(option.value)} value={String(option.value)}>
      {option.label}
    </option>
  ));
  return (
    <label>
      {label} {options.length ? <select {...shared}>{choices}</select> : <input {...shared} />}
      {error}
    </label>
  );
}

/** @param {{ shape: string, prompt: string, fields: Field[] }} props */
function Form({ shape, prompt, fields }) {
  const send = useContext(Send);
  return (
    <form action={(data) => send({ shape, args: Object.fromEntries(data) })}>
      <p>{prompt}</p>
      {fields.map(
        (field) => field.hidden || <Control key={field.name + field.value} field={field} />,
      )}
      <button>Continue</button>
    </form>
  );
}

/**
 * Puts a part's heading and actions around its body.
 * @param {(props: any) => import("react").ReactNode} body
 */
const part =
  (body) =>
  (/** @type {Given} */ { props }) => (
    <section>
      {props.heading && <h2>{props.heading}</h2>}
      {body(props)}
      {buttons(props.actions)}
    </section>
  );

const wording = part(({ text, html, facts = [] }) => (
  <>
    {html ? <div dangerouslySetInnerHTML={{ __html: html }} /> : <p>{text}</p>}
    {figures(facts)}
  </>
));

/** @type {Record<string, (given: Given) => import("react").ReactNode>} */
export const components = {
  pour: ({ props, children }) => (
    <main>
      <h1>{props.phrase}</h1>
      {children}
    </main>
  ),
  chips: ({ props }) => <nav>{buttons(props.chips)}</nav>,
  list: part(({ text, items, facts, previous, next, as, table }) => (
    <>
      <p>{text}</p>
      {as === "chart" && <Chart table={table} />}
      {table ? <Table table={table} items={items} buttons={buttons} /> : cards(items)}
      {figures(facts)}
      {buttons([previous, next].filter(Boolean))}
    </>
  )),
  card: part(({ item }) => (
    <>
      {cards([item])}
      {figures(item.view.facts)}
    </>
  )),
  detail: part(({ item }) => (
    <>
      {cards([item])}
      <p>{item.view.text}</p>
      {figures(item.view.facts)}
    </>
  )),
  compare: part(
    (
      /** @type {{ items: Item[], rows: { label: string, cells: string[] }[] }} */ { items, rows },
    ) => (
      <>
        {cards(items)}
        {figures(rows.map(({ label, cells }) => ({ label, text: cells.join(" | ") })))}
      </>
    ),
  ),
  timeline: part(
    (/** @type {{ item: Item, events: { title: string, when: string }[] }} */ { item, events }) => (
      <>
        {cards([item])}
        {figures(events.map(({ title, when }) => ({ label: title, text: when })))}
      </>
    ),
  ),
  note: wording,
  receipt: wording,
  failed: wording,
  pending: part(() => <progress />),
  form: part((props) => <Form {...props} />),
  "confirm-write": part(({ summary, facts, token, label }) => (
    <>
      <p>{summary}</p>
      {figures(facts)}
      <Button input={{ confirm: token }} label={label} />
      <Button input={{ cancel: true }} label="Cancel" />
    </>
  )),
};

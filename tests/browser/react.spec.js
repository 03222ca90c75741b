// The published json-render client against the shop.
import { execFileSync } from "node:child_process";
import { applySpecPatch, compileSpecStream, validateSpec } from "@json-render/core";
import { catalogFrom } from "../../examples/react/catalog.js";
import { decant } from "../support/decant.js";
import { composer, expect, test } from "./served.js";

const catalog = () => catalogFrom(JSON.parse(decant(["catalog"]).stdout));

/** What json-render's own validators skip: props, cycles and references. */
function faultsOf(spec, known) {
  const faults = [];
  const unseen = new Set(Object.keys(spec.elements));
  function visit(id) {
    if (!unseen.delete(id)) return void faults.push(`${id} is missing, or is reached twice`);
    const { type, props, children = [] } = spec.elements[id];
    const checked = known.data.components[type].props.safeParse(props);
    if (!checked.success) faults.push(`${id}: ${checked.error.message}`);
    children.forEach(visit);
  }
  visit(spec.root);
  return [...faults, ...[...unseen].map((id) => `${id} is never reached`)];
}

test("both patch engines build the same sound spec, for every type", async ({ page, museum }) => {
  const known = catalog();
  const types = new Set();
  async function pour(context, site = "") {
    const data = { prompt: "", context, currentSpec: { root: "", elements: {} } };
    const lines = await (await page.request.post(`${site}/-/stream`, { data })).text();
    const spec = { root: "", elements: {} };
    for (const line of lines.trim().split("\n")) {
      applySpecPatch(spec, JSON.parse(line));
      for (const { type } of Object.values(spec.elements)) types.add(type);
      for (const child of spec.elements[spec.root]?.children ?? []) {
        expect(spec.elements).toHaveProperty([child]);
      }
    }
    expect(compileSpecStream(lines)).toEqual(spec);
    expect(validateSpec(spec).issues).toEqual([]);
    expect(known.validate(spec).success).toBe(true);
    expect(faultsOf(spec, known)).toEqual([]);
    expect(spec.state?.done).toBe(true);
    return spec;
  }
  async function write(shape, args) {
    await pour({ confirm: (await pour({ shape, args })).elements[shape].props.token });
  }

  const sound = await pour({ shape: "showProduct", args: { product: "ridge-fleece" } });
  await write("addToCart", { product: "diner-mug" });
  const place = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };
  await write("checkout", { name: "Ada", email: "ada@example.com", ...place });
  await pour({ shape: "orderStatus" });
  await pour({ shape: "exportTrail" });
  await pour({ shape: "tour" }, museum.url);
  expect([...types].sort()).toEqual([...known.componentNames].sort());

  sound.elements.showProduct.props.heading = 7;
  sound.elements.chips.children = ["pour", "absent"];
  expect(faultsOf(sound, known)).toHaveLength(3);
});

test("the React example finds a product and puts it in the cart", async ({ page, shop }) => {
  execFileSync(process.execPath, ["examples/react/build.js", shop.folder]);
  await page.goto("/static/react/index.html");
  await composer(page).fill("do you have a diner mug");
  await composer(page).press("Enter");
  const mug = page.getByRole("listitem").filter({ hasText: "Diner Mug" }).first();
  await mug.getByRole("button", { name: "Add to cart" }).click();
  await expect(page.getByText(/^Add 1 × Diner Mug/)).toBeVisible();
  await page.getByRole("button", { name: "Add to cart" }).click();
  await expect(page.getByText(/^Added 1 × Diner Mug/)).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

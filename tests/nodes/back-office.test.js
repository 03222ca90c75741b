// The back office on PostgreSQL, with two nodes.
import assert from "node:assert/strict";
import { File } from "node:buffer";
import { test } from "node:test";
import { get, newClinic, owners, png, signedIn, upload } from "../support/clinic.js";
import { decant, eventually, launch, Visitor } from "../support/decant.js";
import { at, newDatabase, twoNodes } from "./cluster.js";

const photo = (id) => ({ id, photo: new File([png(600)], "face.png") });

test("files move with the data, and each node serves the other's", async (t) => {
  const [folder, db] = [newClinic(), newDatabase()];
  const alone = await launch(folder, ["--dev"], owners);
  const moved = await upload(await signedIn(alone, "boss"), "editPatient", photo("ann"));
  await alone.stop();
  assert.equal(decant(["move", folder, db]).status, 0);

  const { one, two } = await twoNodes(t, folder, {}, db);
  const boss = await signedIn(one, "boss");
  for (const { photo: path } of [moved, await upload(boss, "editPatient", photo("bo"))]) {
    assert.deepEqual(Buffer.from(await (await get(at(two, boss), path)).arrayBuffer()), png(600));
  }
});

test("tables, roles and lessons hold on every node", async (t) => {
  const { one, two } = await twoNodes(t, newClinic());
  const [boss, ito] = [await signedIn(one, "boss"), await signedIn(two, "ito")];
  const titles = async (shape, args) =>
    (await ito.ask(shape, args))[shape]?.props.items?.map(({ title }) => title);
  assert.deepEqual(await titles("listPatient", { text: "N", order: "-name" }), [
    "Cy Dunn",
    "Ann Lee",
  ]);
  assert.deepEqual(await titles("listAppointment", { text: "lee", dayUntil: "2027-01-31" }), [
    "Visit 1",
  ]);
  assert.equal((await ito.ask("monthly")).monthly.props.table.rows.length, 2);

  await boss.write("withdrawRole", { colleague: "ito" });
  await eventually(async () => assert.equal(await titles("listPatient"), undefined));

  await new Visitor(one.url).utter({ text: "zorble the flimflam" });
  assert.match(JSON.stringify((await boss.utter({ area: "owner" })).pour), /zorble/);
  await boss.write("teachSentence", { sentence: "zorble the flimflam", meaning: "hours" });
  await eventually(async () =>
    assert.equal(
      (await new Visitor(two.url).utter({ text: "zorble the flimflam" })).shape,
      "hours",
    ),
  );
  for (const shape of ["changeLog", "visitorConversations", "taughtSentences"]) {
    assert.ok((await boss.ask(shape))[shape].props.items.length > 0, shape);
  }
});

// Files, downloads and imports of a managed entity, over HTTP.
import assert from "node:assert/strict";
import { File } from "node:buffer";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { get, newClinic, owners, png, post, signedIn, upload } from "../support/clinic.js";
import { decant, edit, launch, scratch, Visitor } from "../support/decant.js";

async function open(t, folder = newClinic()) {
  const node = await launch(folder, ["--dev"], owners);
  t.after(() => node.stop());
  return { node, boss: await signedIn(node, "boss") };
}

const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());
const everything = (reply) => JSON.stringify(reply.pour);

test("the clinic's conversations hold", () => {
  const { status, stdout } = decant(["test", "tests/support/clinic"]);
  assert.equal(status, 0, stdout);
});

test("a file is served to those who may read its row, and is in a backup", async (t) => {
  const { node, boss } = await open(t);
  const { photo } = await upload(boss, "editPatient", {
    id: "ann",
    photo: new File([png(900)], "Ann.png"),
  });
  assert.deepEqual(await bytesOf(await get(boss, photo)), png(900));
  const small = await get(await signedIn(node, "ito"), `${photo}?w=200`);
  assert.equal(small.headers.get("content-type"), "image/webp");
  assert.match(small.headers.get("cache-control"), /private/);
  assert.equal((await get(await signedIn(node, "roy"), photo)).status, 404);
  assert.equal((await get(new Visitor(node.url), photo)).status, 404);

  const [backup, copy] = [join(scratch(), "backup.db"), newClinic()];
  assert.equal(decant(["backup", node.folder, backup]).status, 0);
  assert.equal(decant(["restore", copy, backup]).status, 0);
  assert.deepEqual(await bytesOf(await get((await open(t, copy)).boss, photo)), png(900));
});

test("a page that was uploaded is only ever a download", async (t) => {
  const { boss } = await open(t);
  const page = new File(["<script>alert(1)</script>"], "note.html", { type: "text/html" });
  const { letters } = await upload(boss, "editPatient", { id: "ann", "letters[]": page });
  const { headers } = await get(boss, letters[0]);
  assert.equal(headers.get("content-type"), "application/octet-stream");
  assert.match(headers.get("content-disposition"), /^attachment/);
  assert.equal(headers.get("x-content-type-options"), "nosniff");
});

test("a file of the wrong kind or size is refused by name", async (t) => {
  const { boss } = await open(t);
  for (const [field, file] of [
    ["photo", new File(["<svg xmlns='http://www.w3.org/2000/svg'/>"], "drawing.svg")],
    ["photo", new File([png(50).subarray(0, 50)], "cut.png")],
    ["letters[]", new File(["not one"], "fake.pdf")],
    ["letters[]", new File(["%PDF-", Buffer.alloc(2 << 20)], "long.pdf")],
  ]) {
    const { elements } = (await post(boss, "editPatient", { id: "ann", [field]: file })).pour;
    assert.equal(elements["editPatient.form"].type, "form");
    assert.ok(
      elements["editPatient.form"].props.fields.some(({ error }) => error?.includes(file.name)),
      file.name,
    );
    await boss.utter({ cancel: true });
  }
});

test("another's file cannot be taken by giving its address to one's own row", async (t) => {
  const { node, boss } = await open(t);
  const { photo } = await upload(boss, "editPatient", {
    id: "ann",
    photo: new File([png(8)], "a.png"),
  });
  const roy = await signedIn(node, "roy");
  assert.equal(
    (await roy.ask("editPatient", { id: "bo", photo }))["editPatient.form"].type,
    "form",
  );
  assert.equal((await get(roy, photo)).status, 404);
});

test("a table downloads as its reader sees it, and no cell is a formula", async (t) => {
  const { node, boss } = await open(t);
  await boss.write("addPatient", { name: "=1+1", doctor: "ito" });
  const { listPatient } = await boss.ask("listPatient");
  const path = listPatient.props.table.download;
  const sheet = await (await get(await signedIn(node, "ito"), path)).text();
  assert.match(sheet, /Ann Lee/);
  assert.match(sheet, /'=1\+1/);
  assert.doesNotMatch(sheet, /Bo Chan/);
  assert.equal((await get(new Visitor(node.url), path)).status, 404);
});

test("an import is previewed, obeys the rule, and writes only when confirmed", async (t) => {
  const { boss } = await open(t);
  const sheet = (time) => ({
    file: new File([`patient;day;time\r\nCy Dunn;2027-03-01;${time}\r\n`], "visits.csv"),
  });
  const total = async () => (await boss.ask("listAppointment")).listAppointment.props.table.total;
  assert.match(
    everything(await post(boss, "importAppointment", sheet("09:30"))),
    /Row 2: Choose one of the free times/,
  );
  assert.match(
    everything(await post(boss, "importAppointment", sheet("09:00"))),
    /Patient: Cy Dunn/,
  );
  assert.equal(await total(), 3);
  await upload(boss, "importAppointment", sheet("09:00"));
  assert.equal(await total(), 4);
});

test("a reference to many rows is searched, and not listed", async (t) => {
  const folder = newClinic();
  const file = join(scratch(), "patients.csv");
  const rows = Array.from({ length: 3000 }, (_, i) => `Person ${i},ito\n`);
  writeFileSync(file, `name,doctor\n${rows.join("")}`);
  assert.equal(decant(["import", folder, "patient", file]).status, 0);
  const { boss } = await open(t, folder);
  const { "addAppointment.form": addAppointment } = await boss.ask("addAppointment", {
    patient: { find: "person 2999" },
  });
  const patient = addAppointment.props.fields.find(({ name }) => name === "patient");
  assert.ok(patient.searchable);
  assert.deepEqual(
    patient.options.map(({ label }) => label),
    ["Person 2999"],
  );
});

test("check names what is wrong with a back office", () => {
  for (const [from, to, complaint] of [
    ['"van": {} }', '"vans": {} }', /no entity "vans"[^]*van/],
    ['"rule": "checkSlot"', '"rule": "checkSloth"', /no Lua call "checkSloth"/],
    ['{ "doctor": "doctor" }', '{ "doctor": "phone" }', /does not lead from patient to an email/],
    ['["seen", "missed"]', '["seen", "lost"]', /lost/],
    ['"megabytes": 1', '"megabytes": 500', /out of range/],
  ]) {
    const folder = newClinic();
    edit(join(folder, "spec.json"), from, to);
    const { status, stdout, stderr } = decant(["check", folder]);
    assert.equal(status, 2);
    assert.match(stdout + stderr, complaint);
  }
});

// Holds the docs to the product: the tutorial runs, the reference is whole, and links work.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { binary, decant, scratch } from "../support/decant.js";

const read = (file) => readFileSync(file, "utf8");
const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const sources = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.[ch]pp$/.test(name))
    .map((name) => read(join(folder, name)))
    .join("\n");

const spans = captured(read("docs/reference.md"), /`([^`\n]+)`/g);
const documented = new Set(spans.flatMap((span) => span.split(/[\s[\]]+/)));

function assertDocumented(names, atLeast) {
  assert.ok(new Set(names).size >= atLeast, `only ${new Set(names).size} were found`);
  assert.deepEqual([...new Set(names)].filter((name) => !documented.has(name)), []);
}

test("the tutorial's commands run", () => {
  const script = captured(read("docs/tutorial.md"), /^```sh\n([^]*?)^```/gm).join("");
  const env = { ...process.env, PATH: `${dirname(binary)}:${process.env.PATH}` };
  const run = spawnSync("bash", ["-euo", "pipefail", "-c", script], { cwd: scratch(), env });
  assert.equal(run.status, 0, `${run.stdout}${run.stderr}`);
  assert.match(`${run.stdout}`, /"shape":"reserve".*"qty":3[^]*1 passed/);
});

test("the reference has every key of a spec", () => {
  const loader = sources("src/spec");
  const lists = captured(loader, /(?:expect_keys\(\s*|Strings keys|keys\.end\(\),\s*)\{([^}]*)\}/g);
  assertDocumented(lists.flatMap((list) => captured(list, /"([^"]+)"/g)), 100);
});

test("the reference has every command and flag", () => {
  const listed = decant(["--help"]).stdout.split(/subcommands:/i)[1];
  const commands = captured(listed, /^ {2}([a-z]+)/gm);
  const helps = commands.map((command) => decant([command, "--help"]).stdout).join("\n");
  assertDocumented([...commands, ...captured(helps, /^ {2}\S*?(--[a-z-]+)/gm)], 25);
});

test("the reference has every route", () => {
  const routes = captured(read("src/http/routes.cpp"), /\{"(?:GET|POST)", +"(\/[^"]*)"/g);
  const named = routes.filter((route) => route !== "/-/*");
  assertDocumented(named.map((route) => route.replace("*", "…")), 10);
});

test("the reference has every variable", () => {
  assertDocumented(captured(sources("src"), /"(DECANT_[A-Z_]+)"/g), 6);
});

test("the reference has every error code", () => {
  // The ways in which the code makes an Error or a Fault.
  const makers = [
    /(?:\bError(?: \w+)?\{|(?:Setback|Failure)\{\{|\bfault\(|\bfailure\()\s*"(\w+)"[,}]/g,
    /(?:\bError \w+\(.*\) \{\s*return |error_response\(\s*\d+,\s*)\{"(\w+)"/g,
    /\bfile, [^"\n]+,\s*"([a-z_]+)",/g,
  ];
  assertDocumented(makers.flatMap((maker) => captured(sources("src"), maker)), 100);
});

test("the reference names no key, flag, variable or code that the program lacks", () => {
  const quoted = new Set(["--help", ...captured(sources("src"), /"([\w-]+)(?=")/g)]);
  const names = [...documented].filter((name) => /^([a-z-][\w-]*|DECANT_\w+)$/.test(name));
  assert.deepEqual(names.filter((name) => !quoted.has(name)), []);
});

test("the language's file has exactly the messages that the program says", () => {
  const sections = read("languages/en/messages.txt").split(/^\[/m).slice(1);
  const worded = sections.flatMap((section) =>
    captured(section, /^(\w+) = /gm).map((key) => `${section.split("]")[0]}.${key}`),
  );
  const code = sources("src");
  const said = captured(code, /\bmessage\(\s*(?:[\w.>()-]+,\s*)?"([\w.]+)"(?! \+)/g);
  assert.deepEqual(said.filter((key) => !worded.includes(key)), []);
  // Some keys are chosen by a condition, and some are put together.
  const starts = captured(code, /\bmessage\((?:\w+, )?"([\w.]+)" \+/g);
  const isSaid = (key) => code.includes(`"${key}"`) || starts.some((one) => key.startsWith(one));
  assert.deepEqual(worded.filter((key) => !isSaid(key)), []);
});

test("every link between the docs leads to a file, and to a heading in it", () => {
  const pages = readdirSync("docs").filter((name) => name.endsWith(".md"));
  const anchor = (heading) => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");
  for (const file of ["README.md", "ARCHITECTURE.md", ...pages.map((name) => `docs/${name}`)]) {
    for (const link of captured(read(file), /\]\(([\w./-]*[.#][\w./#-]+)\)/g)) {
      const [path, heading] = link.split("#");
      const target = path ? join(dirname(file), path) : file;
      assert.ok(existsSync(target), `${file} links to ${link}`);
      if (!heading) continue;
      const headings = captured(read(target), /^#+ (.*)/gm).map(anchor);
      assert.ok(headings.includes(heading), `${file} links to ${link}`);
    }
  }
  assert.deepEqual(pages.filter((name) => !read("README.md").includes(`docs/${name}`)), []);
});

// Staff at work in the clinic's back office.
import { execFileSync } from "node:child_process";
import { newClinic, owners, png, signedIn } from "../support/clinic.js";
import { audit, expect, ofType, part, press, say, serve, test } from "./served.js";

/** Runs a job as the owner, who has opened the clinic's area. */
const atWork = (page, job, folder = newClinic()) =>
  serve(
    folder,
    async (served) => {
      const [name, value] = (await signedIn(served, "boss")).cookie.split("=");
      await page.context().addCookies([{ name, value, url: served.url }]);
      await page.goto(`${served.url}/clinic`);
      await job(served);
    },
    owners,
  );

const confirm = (page, label) => press(page, label, ofType(page, "confirm-write"));
const names = (page) => page.getByRole("rowheader");
const face = { name: "face.png", mimeType: "image/png", buffer: png(900) };

for (const width of [1280, 375]) {
  test(`a table is searched, sorted and changed, ${width} wide`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    await atWork(page, async () => {
      await audit(page);
      await page.getByLabel("Search").fill("lee");
      await press(page, "Show");
      await expect(names(page)).toHaveText(["Ann Lee"]);
      await press(page, "Ann Lee");
      await expect(part(page, "listAppointment")).toContainText("Visit 3");
      await audit(page);

      await say(page, "show the vans");
      await press(page, "Seats");
      await expect(names(page)).toHaveText(["Sprinter", "Transit", "Vivaro"]);
      await page.getByLabel("Select Sprinter").check();
      await page.getByLabel("Select Vivaro").check();
      await press(page, "Remove selected");
      await audit(page);
      await confirm(page, "Remove");
      await say(page, "show the vans");
      await expect(names(page)).toHaveText(["Transit"]);
    });
  });
}

for (const javaScriptEnabled of [true, false]) {
  test.describe(`${javaScriptEnabled ? "with" : "without"} JavaScript`, () => {
    test.use({ javaScriptEnabled });

    test("a picture is uploaded, and shown at a fitting size", async ({ page }) => {
      await atWork(page, async () => {
        await press(page, "Edit", page.getByRole("row", { name: /Ann Lee/ }));
        await expect(page.getByLabel("Name")).toHaveValue("Ann Lee");
        await page.getByLabel("Photo").setInputFiles(face);
        if (!javaScriptEnabled) await press(page, "Continue");
        await expect(ofType(page, "confirm-write")).toContainText("face.png");
        await confirm(page, "Save");
        await say(page, "show Ann Lee");
        const picture = part(page, "showPatient").locator("img");
        await expect(picture).toHaveAttribute("srcset", /w=200 200w/);
        await expect(picture).not.toHaveJSProperty("naturalWidth", 0);
      });
    });
  });
}

test("a chart has its figures, and the owner's page teaches at a press", async ({ page }) => {
  await atWork(page, async (served) => {
    await press(page, "Appointments by month");
    await expect(part(page, "monthly").getByRole("img")).toBeVisible();
    await page.getByText("The figures", { exact: true }).click();
    await expect(names(page)).toHaveText(["Jan 2027", "Feb 2027"]);
    await audit(page);

    const ask = async () =>
      (
        await fetch(`${served.url}/-/utter`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: '{"text": "zorble the flimflam"}',
        })
      ).json();
    await ask();
    await page.goto(`${served.url}/owner`);
    await audit(page);
    await press(page, "Teach…");
    await page.getByLabel("It asks for").selectOption("hours");
    await expect(ofType(page, "confirm-write")).toContainText("When the clinic is open");
    await confirm(page, "Teach");
    expect((await ask()).shape).toBe("hours");
  });
});

test("the React example shows a table and a chart", async ({ page }) => {
  const folder = newClinic();
  execFileSync(process.execPath, ["examples/react/build.js", folder]);
  const job = async (served) => {
    await page.goto(`${served.url}/static/react/index.html`);
    await page.getByLabel("Say what you want").fill("show the patients");
    await page.getByRole("button", { name: "Send" }).click();
    await expect(page.getByRole("cell", { name: "Bo Chan" })).toBeVisible();
    await page.getByRole("button", { name: "Appointments by month" }).click();
    await expect(page.getByRole("img", { name: "Appointments" }).locator("rect")).toHaveCount(2);
  };
  await atWork(page, job, folder);
});

// A database from before bookings kept each night's price has only their totals.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Guesthouse, inDays } from "./shop.js";

test("a booking with only a total shares it among the nights that are kept", async (context) => {
  const house = await new Guesthouse().start({
    settings: { stripe: false },
    edits: [["areas/bookings/place_booking.lua", "prices = quote.prices,", ""]],
  });
  context.after(() => house.stop());
  const staff = await house.signInOwner();
  const dates = `${inDays(40)}/${inDays(44)}`;
  await staff.write("changeRate", { room: "garden", rate: 100, dates });
  const { id, buyer } = await house.order({ dates });
  await staff.write("changeRate", { room: "garden", rate: 500, dates });
  const shorter = { booking: id, dates: `${inDays(40)}/${inDays(43)}` };
  assert.equal((await buyer.write("changeBooking", shorter)).changeBooking.props.data.total, 300);
});

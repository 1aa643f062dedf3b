import { expect, test } from "vitest";
import { Slots } from "../../src/english/slots.js";
import { readAgainst } from "../../src/recall/doubt/reading.js";
import { wordsForSlot } from "../../src/recall/facts/cues.js";
import { termOf } from "../../src/timeline/index.js";

const slots = new Slots();
const said = (predicate, topic, object) => ({
  ...{ subject: termOf("Edda"), predicate, topic, object: termOf(object) },
  ...{ stance: "holds", method: "a reader" },
});
const FACTS = {
  car: said("uses", "car", "Volvo"),
  home: said("located_in", null, "Marrow"),
  rent: said("has_attribute", "rent", "£900"),
  diet: said("has_attribute", "diet", "vegan"),
};
const read = (sentence, slot, claims = []) =>
  readAgainst(sentence, claims, FACTS[slot], (one) => wordsForSlot(slots, one));

test.each([
  ["My car is a Skoda.", "car", true],
  ["Picked up the Skoda, my new vehicle.", "car", true],
  ["Sold the Volvo.", "car", true],
  ["I washed the car.", "car", false],
  ["The Volvo is in for a service.", "car", false],
  ["I need the car on Monday.", "car", false],
  ["I took the car all the way to Leeds.", "car", false],
  ["We moved to Vell.", "home", true],
  ["I still live in Marrow.", "home", false],
  ["Rent is now £975.", "rent", true],
  ["I paid the rent.", "rent", false],
  ["I changed my diet to pescatarian.", "diet", true],
  ["My diet needs more iron.", "diet", false],
])("%s says that the %s has changed: %s", (sentence, slot, expected) => {
  expect(read(sentence, slot).saysChanged).toBe(expected);
});

test("a claim accounts for its sentence, unless it may be in the wrong slot or the sentence says more", () => {
  const job = said("works_at", null, "Eskil");
  expect(read("I work at Eskil.", "home", [job]).isAccountedFor).toBe(true);
  expect(read("I work at Eskil and moved to Vell.", "home", [job]).isAccountedFor).toBe(false);
  expect(read("Picked up the Skoda today.", "car", [said("uses", "bike", "Skoda")]).isAccountedFor).toBe(false);
  expect(read("Picked up the Skoda today.", "car", [said("uses", "car", "Skoda")]).isAccountedFor).toBe(true);
});

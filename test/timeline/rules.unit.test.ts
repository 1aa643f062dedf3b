import { describe, expect, test } from "vitest";
import { BEGINNING, dayOf, isFact, NEVER, timeline } from "../../src/timeline/index.js";
import { claimOf } from "../support/claims.js";

const slot =
  (predicate, subject = "Ann") =>
  (eventTime, object, more = {}) =>
    claimOf({ subject, predicate, eventTime, object, ...more });
const [home, job, plan, tool, trip, born] = [
  "located_in",
  "works_at",
  "subscribes_to",
  "uses",
  "travels_to",
  "born_on",
].map((p) => slot(p));
const ended = { stance: "ended" };
const never = { stance: "never" };
const record = { source: "system_of_record" };
const guess = { source: "agent_inference" };

const short = (t) => (t === BEGINNING || t === NEVER ? "" : dayOf(t).replace(/(-01)+$/, ""));
const show = (belief) => `${belief.object.name} ${short(belief.from)}..${short(belief.to)}`;
const facts = (...claims) => timeline("s", claims).beliefs.filter(isFact);
const periods = (...claims) =>
  facts(...claims)
    .sort((a, b) => a.from - b.from || a.object.name.localeCompare(b.object.name))
    .map(show);
const challengers = (...claims) => timeline("s", claims).beliefs.filter((belief) => !isFact(belief));

describe("1 and 2: attestation and freshness", () => {
  test("a newer value takes over, and an old one can return", () => {
    expect(periods(plan("2021", "Lite"), plan("2022", "Pro"), plan("2023", "Lite"))).toEqual([
      "Lite 2021..2022",
      "Pro 2022..2023",
      "Lite 2023..",
    ]);
  });
  test("a story about long ago leaves the present alone", () => {
    expect(periods(home("2020", "Cork"), home("2024", "Graz", { validFrom: "2012" }))).toEqual([
      "Graz 2012..2020",
      "Cork 2020..",
    ]);
  });
  test("'since' covers all the time up to the note", () => {
    expect(periods(home("2020", "Cork"), home("2024", "Graz", { validFrom: "2012", ongoing: true }))).toEqual([
      "Graz 2012..",
    ]);
  });
  test("a vague date covers its whole unit", () => {
    expect(
      periods(home("2023-06-10", "Cork"), home("2024-02", "Graz", { validFrom: "2023", precision: "year" })),
    ).toEqual(["Graz 2023.."]);
  });
  test("a plan waits for its date", () => {
    expect(periods(home("2021", "Graz", { validFrom: "2023" }), home("2022", "Cork"))).toEqual([
      "Cork 2022..2023",
      "Graz 2023..",
    ]);
  });
  test("notice takes effect although the job is mentioned meanwhile", () => {
    expect(
      periods(job("2020", "Mill"), job("2021", "Mill", { ...ended, validFrom: "2023" }), job("2022", "Mill")),
    ).toEqual(["Mill 2020..2023"]);
  });
  test("in one note a named ending wins, and an unnamed one spares the new value", () => {
    expect(periods(job("2020", "Mill"), job("2020", "Mill", ended), job("2020", "Yard"))).toEqual(["Yard 2020.."]);
    expect(periods(job("2019", "Mill"), job("2020", undefined, ended), job("2020", "Yard"))).toEqual([
      "Mill 2019..2020",
      "Yard 2020..",
    ]);
  });
  test("a trip lasts one unit of its precision", () => {
    expect(
      periods(trip("2020", "Rome", { validFrom: "2020-07", precision: "month" }), trip("2021-03-04", "Bath")),
    ).toEqual(["Rome 2020-07..2020-08", "Bath 2021-03-04..2021-03-05"]);
  });
});

describe("3: opposition", () => {
  test("an ending does not revive the value before", () => {
    expect(periods(job("2019", "Mill"), job("2020", "Yard"), job("2021", "Yard", ended))).toEqual([
      "Mill 2019..2020",
      "Yard 2020..2021",
    ]);
  });
  test("after a closed period nothing is known", () => {
    expect(periods(job("2010", "Mill"), job("2024", "Yard", { validFrom: "2015", validTo: "2017" }))).toEqual([
      "Mill 2010..2015",
      "Yard 2015..2017",
    ]);
  });
  test("a past 'until' is an ending", () => {
    expect(periods(job("2010", "Mill"), job("2024", "Mill", { validTo: "2017" }))).toEqual(["Mill 2010..2017"]);
  });
  test("a fixed term outlives its restatement, and can be cut short", () => {
    const term = plan("2020", "Lite", { validTo: "2023" });
    expect(periods(term, plan("2021", "Lite"), plan("2024", "Lite"))).toEqual(["Lite 2020..2023", "Lite 2024.."]);
    expect(periods(term, plan("2021", "Pro"))).toEqual(["Lite 2020..2021", "Pro 2021.."]);
  });
  test("a dislike ends the like of that thing only", () => {
    const [likes, dislikes] = [slot("likes"), slot("dislikes")];
    const found = facts(likes("2020", "kale"), likes("2021", "figs"), dislikes("2022", "kale"));
    expect(found.map((fact) => `${fact.predicate} ${show(fact)}`)).toEqual([
      "likes kale 2020..2022",
      "likes figs 2021..",
      "dislikes kale 2022..",
    ]);
  });
  test("topics are separate slots, and tools without one do not compete", () => {
    const db = { topic: "database" };
    expect(
      periods(
        tool("2020", "Db2", db),
        tool("2021", "Vim", { topic: "editor" }),
        tool("2021", "Git"),
        tool("2021", "Make"),
        tool("2022", "Ingres", db),
      ),
    ).toEqual(["Db2 2020..2022", "Git 2021..", "Make 2021..", "Vim 2021..", "Ingres 2022.."]);
  });
  test("a claim or an ending that leaves the topic out still finds its slot", () => {
    const db = { topic: "database" };
    expect(
      periods(tool("2019", "Db2"), tool("2020", "Db2", db), tool("2022", "Ingres", db), tool("2023", "Ingres", ended)),
    ).toEqual(["Db2 2019..2022", "Ingres 2022..2023"]);
    expect(periods(plan("2020", "Lite"), plan("2021", "Pro", { topic: "plan" }))).toEqual([
      "Lite 2020..2021",
      "Pro 2021..",
    ]);
  });
  test("a new partner ends the old tie at either end", () => {
    const [first, second] = facts(slot("partner_of")("2010", "Bo"), slot("partner_of", "Cy")("2015", "Bo"));
    expect(first).toMatchObject({ to: second.from, supersededBy: second.id });
    expect(second).toMatchObject({ subject: { name: "Bo" }, previous: "Ann", previousAtObject: null });
  });
});

describe("4: rank", () => {
  test("an outranked statement waits as a challenger, and holds when the record ends", () => {
    const claims = [plan("2020", "Pro", record), plan("2021", "Lite"), plan("2022", "Pro", { ...record, ...ended })];
    expect(periods(...claims)).toEqual(["Pro 2020..2022", "Lite 2022.."]);
    expect(challengers(...claims).map(show)).toEqual(["Lite 2021..2022"]);
  });
  test("a refuted guess never comes true", () => {
    const claims = [
      plan("2020", "Pro", record),
      plan("2021", "Lite", guess),
      plan("2022", "Pro", { ...record, ...ended }),
    ];
    expect(periods(...claims)).toEqual(["Pro 2020..2022"]);
    expect(challengers(...claims)[0].reason).toBe("a guess does not outrank the system of record, which says Pro");
    expect(periods(home("2020", "Cork", never), home("2021", "Cork", guess))).toEqual([]);
  });
  test("a guess holds while nothing better is known", () => {
    expect(periods(plan("2020", "Lite", guess), plan("2021", "Pro"))).toEqual(["Lite 2020..2021", "Pro 2021.."]);
    expect(periods(job("2019", "Mill"), job("2020", undefined, ended), job("2021", "Yard", guess))).toEqual([
      "Mill 2019..2020",
      "Yard 2021..",
    ]);
  });
  test("a guessed ending ends nothing, and challenges until the fact is restated", () => {
    const claims = [job("2020", "Mill"), job("2021", undefined, { ...ended, ...guess }), job("2022", "Mill")];
    expect(periods(...claims)).toEqual(["Mill 2020.."]);
    expect(challengers(...claims).map(show)).toEqual(["Mill 2021..2022"]);
  });
  test("a tool's result replaces a statement", () => {
    expect(periods(plan("2020", "Lite"), plan("2021", "Pro", { source: "tool_result" }))).toEqual([
      "Lite 2020..2021",
      "Pro 2021..",
    ]);
  });
});

test("5: a tie is a conflict until it is settled", () => {
  const found = facts(home("2020", "Cork"), home("2020", "Graz"), home("2021", "Graz"));
  const tie = [{ from: Date.parse("2020"), to: Date.parse("2021") }];
  expect(found.map(show).sort()).toEqual(["Cork 2020..2021", "Graz 2020.."]);
  expect(found.map((fact) => fact.conflicts)).toEqual([tie, tie]);
});

test("6: a second job stays second when restated, until it ends", () => {
  expect(
    periods(
      job("2019", "Mill"),
      job("2020", "Yard", { alongside: true }),
      job("2021", "Yard"),
      job("2022", "Yard", ended),
      job("2024", "Yard"),
    ),
  ).toEqual(["Mill 2019..2024", "Yard 2020..2022", "Yard 2024.."]);
});

describe("7: voiding", () => {
  const move = home("2021", "Graz", { validFrom: "2024" });
  test("'never' gives back what was displaced", () => {
    expect(periods(home("2020", "Cork"), home("2021", "Graz"), home("2022", "Graz", never))).toEqual(["Cork 2020.."]);
  });
  test("a dated 'never' takes back one trip of two", () => {
    const visit = (year) => trip("2019", "Rome", { validFrom: `${year}-05`, validTo: `${year}-06` });
    expect(
      periods(visit(2020), visit(2021), trip("2022", "Rome", { ...never, validFrom: "2021", validTo: "2022" })),
    ).toEqual(["Rome 2020-05..2020-06"]);
  });
  test("a plan is called off by name, and not by an unnamed ending", () => {
    expect(periods(home("2020", "Cork"), move, home("2022", "Graz", ended))).toEqual(["Cork 2020.."]);
    expect(periods(home("2020", "Cork"), move, home("2022", undefined, ended))).toEqual([
      "Cork 2020..2022",
      "Graz 2024..",
    ]);
  });
  test("a plan is put off by a later plan", () => {
    expect(periods(move, home("2022", "Graz", { validFrom: "2025" }))).toEqual(["Graz 2025.."]);
  });
});

test("8: a birth date is corrected at every date, and agrees with a birthday", () => {
  expect(periods(born("2020", "1980-02-03"), born("2021", "1980-03-02"), born("2022", "--03-02"))).toEqual([
    "1980-03-02 ..",
  ]);
});

test("9: one fact for touching periods, sourced from the earliest claim of the highest rank", () => {
  const claims = [job("2020", "Mill", guess), job("2021", "Mill"), job("2022", "Mill")];
  expect(facts(...claims)).toMatchObject([{ from: Date.parse("2020"), claimId: claims[1].id, confidence: 0.995 }]);
});

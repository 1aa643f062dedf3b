import { posix } from "node:path";
import { FactlineError } from "../../index.js";
import { IMPORT_LIMITS } from "../limits.js";
import type { Zip } from "../zip.js";
import { type Element, elementsIn } from "./xml.js";

export interface Sheet {
  name: string;
  /** Its file in the workbook's zip. */
  part: string;
  isHidden: boolean;
}

/** What the cells of a workbook's sheets refer to. */
export interface Workbook {
  sheets: Sheet[];
  texts: string[];
  /** For each style, how it shows a number. */
  styles: NumberStyle[];
  /** The instant of day 0. */
  epoch: number;
}

export type NumberStyle = "date" | "time" | "percent" | "plain";

const BOOK = "xl/workbook.xml";

/** The formats that ECMA-376 (part 1, 18.8.30) numbers, and that a file therefore does not spell out. */
const BUILT_IN: [style: NumberStyle, first: number, last: number][] = [
  ["percent", 9, 10],
  ["date", 14, 17],
  ["time", 18, 21],
  ["date", 22, 22],
  ["date", 27, 31],
  ["time", 45, 47],
  ["date", 50, 58],
];

export async function workbookIn(zip: Zip): Promise<Workbook> {
  if (!zip.names.includes(BOOK)) throw new FactlineError("invalid_input", "It is a zip archive, but not a workbook.");
  const xml = zip.names.filter((name) => /\.(xml|rels)$/.test(name));
  zip.assertFits(xml, IMPORT_LIMITS.workbookBytes);

  const links = await elementsOf(zip, "xl/_rels/workbook.xml.rels", ["Relationship"]);
  const partOf = (fits: (link: Element["attributes"]) => boolean): string | undefined => {
    const target = links.find(({ attributes }) => fits(attributes))?.attributes.Target;
    return target && posix.resolve("/xl", target).slice(1);
  };
  const book = await elementsOf(zip, BOOK, ["sheet", "workbookPr"]);
  const sheets = book.flatMap(({ name, attributes: { id, state, name: title = "" } }) => {
    const part = name === "sheet" && partOf(({ Id, Type }) => Id === id && Boolean(Type?.endsWith("/worksheet")));
    return part ? [{ name: title, part, isHidden: state === "hidden" || state === "veryHidden" }] : [];
  });
  const [texts, styles] = ["/sharedStrings", "/styles"].map((kind) => partOf(({ Type = "" }) => Type.endsWith(kind)));
  const isFrom1904 = book.some(({ attributes: { date1904 } }) => date1904 === "1" || date1904 === "true");
  return {
    sheets,
    texts: texts ? await textsIn(zip, texts) : [],
    styles: styles ? stylesAmong(await elementsOf(zip, styles, ["numFmt", "xf"])) : [],
    epoch: isFrom1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
}

export async function elementsOf(zip: Zip, part: string, names: readonly string[]): Promise<Element[]> {
  const found: Element[][] = [];
  for await (const elements of elementsIn(() => zip.bytesOf(part)))
    found.push(elements.filter(({ name }) => names.includes(name)));
  return found.flat();
}

/** A run of a text's letters, less its pronunciation guide. `_x000D_` is how a workbook writes a control character. */
export function lettersOf({ name, parent, text }: Element): string {
  if (name !== "t" || parent?.name === "rPh") return "";
  return text.replace(/_x([0-9A-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
}

async function textsIn(zip: Zip, part: string): Promise<string[]> {
  const texts: string[] = [];
  let text = "";
  for await (const elements of elementsIn(() => zip.bytesOf(part))) {
    for (const element of elements) {
      text += lettersOf(element);
      if (element.name !== "si") continue;
      texts.push(text);
      text = "";
    }
  }
  return texts;
}

function stylesAmong(elements: readonly Element[]): NumberStyle[] {
  const under = (list: string): Element["attributes"][] =>
    elements.filter(({ parent }) => parent?.name === list).map(({ attributes }) => attributes);
  const codes = new Map(under("numFmts").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return under("cellXfs").map(({ numFmtId }) => {
    const [code, id] = [codes.get(numFmtId), Number(numFmtId)];
    if (code === undefined) return BUILT_IN.find(([, first, last]) => first <= id && id <= last)?.[0] ?? "plain";
    const signs = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, "");
    if (/[dy]|mmm/i.test(signs)) return "date";
    return /[hs]/i.test(signs) ? "time" : signs.includes("%") ? "percent" : "plain";
  });
}

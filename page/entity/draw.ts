import cytoscape from "cytoscape";
import { idOf, type Named } from "../words/facts.js";
import type { Drawing } from "./layout.js";

/** Draws on a canvas, so a name is never taken for markup. Returns what takes the drawing down. */
export function draw(container: HTMLElement, { nodes, edges }: Drawing, onOpen: (entity: Named) => void): () => void {
  const graph = cytoscape({
    container,
    elements: [
      ...nodes.map(({ x, y, ...node }, index) => ({
        data: { id: idOf(node.entity), ...node },
        position: { x, y },
        classes: index === 0 ? "self" : "",
      })),
      ...edges.map(({ from, to, label, kind }) => ({
        data: { source: idOf(from), target: idOf(to), label },
        classes: kind,
      })),
    ],
    style: styleIn(getComputedStyle(container)),
    layout: { name: "preset", padding: 14 },
    pixelRatio: 2,
    minZoom: 0.7,
    maxZoom: 1,
    // The wheel and a finger scroll the page.
    userZoomingEnabled: false,
    boxSelectionEnabled: false,
    autounselectify: true,
  });
  graph.userPanningEnabled(graph.zoom() <= graph.minZoom());
  graph.on("tap", "node", ({ target }) => onOpen(target.data("entity")));
  graph.on("mouseover mouseout", "node", ({ type }) => container.classList.toggle("pointing", type === "mouseover"));
  return () => graph.destroy();
}

function styleIn(page: CSSStyleDeclaration): cytoscape.StylesheetJson {
  const colour = (name: string): string => page.getPropertyValue(`--${name}`).trim();
  const font = { label: "data(label)", "font-family": "Inter Variable, sans-serif" };
  return [
    {
      selector: "node",
      style: {
        ...font,
        shape: "round-rectangle",
        width: "data(width)",
        height: 30,
        "font-size": 12.5,
        "font-weight": 500,
        "text-valign": "center",
        color: colour("ink"),
        "background-color": colour("sunken"),
        "border-color": colour("edge"),
        "border-width": 1,
      },
    },
    {
      selector: ".self",
      style: { color: colour("on-accent"), "background-color": colour("accent"), "border-width": 0 },
    },
    {
      selector: "edge",
      style: {
        ...font,
        width: 1.25,
        "curve-style": "straight",
        "font-size": 11,
        color: colour("quiet"),
        "line-color": colour("edge"),
        "target-arrow-color": colour("edge"),
        "text-background-color": colour("surface"),
        "text-background-opacity": 1,
        "text-background-padding": "3px",
      },
    },
    { selector: ".tie, .parent", style: { "target-arrow-shape": "triangle", "arrow-scale": 0.85 } },
    { selector: ".partner", style: { "line-color": colour("accent"), width: 2 } },
    {
      selector: ".sibling",
      style: { "line-style": "dashed", "curve-style": "unbundled-bezier", "control-point-distances": 60 },
    },
  ];
}

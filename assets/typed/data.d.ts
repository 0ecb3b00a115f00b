// What src/render/player.rs writes, and what the scripts in this folder use of those beside it.
// `serve` keeps a puzzle in local storage, so a key that an earlier release did not write is optional.

/** For each cell of the board and then of each layer, its symbol's place among that cell's symbols. */
type Filled = (number | null)[];

/** null stands for a division by zero, or a place that is not in its list. */
type Value = bigint | null;

type Sign = { text: string; value: string; size: number; drop: number };

/** The board's own cells, or a layer's. */
type Plane = { first: number; count: number; round: boolean; rest: number | null; symbols: Sign[] };

type Layer = Plane & {
  name: string;
  style: "Label" | "Shading" | "Circle" | "Borders";
  corner: [number, number] | null;
  hasRegions: boolean;
};

type Call = { name: string; list: number | "Whole" | "Current" | "Clue"; argument: Term[] | null; maps: boolean };
type Term = [kind: string, first: string | number | Call, ...others: number[]];

type Atom = { kind: "Values"; ranges: [string, string][]; negated: boolean } | { kind: "Boundary" };
type Machine = { kind: "Machine"; starts: number[]; accepting: number[]; moves: [number, Atom, number][] };
type Regex =
  | Atom
  | { kind: "Sequence" | "Either"; items: Regex[] }
  | { kind: "Repeat"; inner: Regex; least: number; most: number | null };

type Logic = {
  along: Term[] | null;
  run: number | null;
  holds: Term[] | null;
  totals: { start: string; step: Term[] }[];
  pairs?: Term[];
  whole?: ("along" | "pairs")[];
  connects?: Term[];
  pattern?: { boundaries: boolean; root: Regex | Machine };
  builtin?: { kind: "Regions"; size: number | null } | { kind: "Apart" };
};

type Rule = {
  cells: number[];
  clue: string;
  logic: number;
  clues?: string[];
  ends?: number[];
  bound?: string[][];
  distinct?: number[];
  alternatives?: Rule[][];
};

type Board = {
  cell: number;
  round: boolean;
  cells: { name: string; x: number; y: number; row: number; column: number }[];
  symbols: Sign[];
  rules: Rule[];
  logics: Logic[];
  notes: string[];
  rest?: number | null;
  layers?: Layer[];
  echoes?: { cell: number; x: number; y: number }[];
  samples?: (string | null)[];
};

type Change = [cell: number, symbol: number | null, marks: number[]];

/** The part of player.js's `Player` that a brush uses. */
type Canvas = {
  board: Board;
  frame: HTMLElement;
  selected: number;
  view: { cells: Element[] };
  state: { filled: Filled; undos: Change[][] };
  select(cell: number): void;
  say(text: string): void;
  change(changes: Change[]): boolean;
  apply(changes: Change[]): void;
  tool(name: string, action: () => void, parent: Element): Element;
};

declare function element(parent: Element, tag: string, attributes?: object, text?: string): Element;
declare function evaluate(terms: Term[], read: (kind: string, operand: Term[1]) => Value): Value;

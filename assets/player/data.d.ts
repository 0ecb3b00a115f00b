// What src/render/player.rs writes, and what the pages keep in local storage.

/** For each cell of the board and then of each layer, its symbol's place among that cell's symbols. */
type Filled = (number | null)[];

/** null stands for a division by zero, or a place that is not in its list. */
type Value = bigint | null;

type Sign = { text: string; value: string; size: number; solved: number; drop: number };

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

type Font = { family: string; weight: string; base64: string; unicodeRange?: string };

type Board = {
  svg: string;
  /** A cell's width, in the picture's units. */
  cell: number;
  round: boolean;
  /** Whether marks take up the cells' corners. */
  crowded: boolean;
  /** Whether the picture names its rows and columns, or its cells, by itself. */
  isLabelled: boolean;
  /** Whether the rules tell marks by black and white, which a dark theme must not swap. */
  keepsPaper: boolean;
  cells: { name: string; label?: string; x: number; y: number; row: number; column: number }[];
  symbols: Sign[];
  rest: number | null;
  layers: Layer[];
  echoes: { cell: number; x: number; y: number }[];
  /** The model's own come first, in its order. */
  groups: number[][];
  rules: Rule[];
  logics: Logic[];
  /** What is drawn over cells, for those who cannot see it. */
  marks: { cells: number[]; text: string }[];
  title: string;
  description: string;
  notes: string[];
  samples: (string | null)[];
  warnings: string[];
  /** The first board has those of all. */
  fonts?: Font[];
};

type Candidate = [cell: number, symbol: number];

type Step = {
  technique: string;
  /** Its text comes in these two, of which either may be empty. */
  argument: string;
  conclusion: string;
  place: Candidate[];
  remove: Candidate[];
  candidates: Candidate[];
  /** Places among the board's groups. */
  groups: number[];
  /** The cells of each rule that it uses. */
  rules: number[][];
};

type Puzzle = {
  allowed: Record<number, number[]>;
  board: number;
  caption: string;
  givens: Filled;
  key: string;
  solution: Filled | null;
  steps?: Step[];
};

type Data = { title: string; boards: Board[]; puzzles: Puzzle[]; language: string; words: Record<string, string> };

/** Whether an entry was revealed: alone, or with all the others. */
type Help = "cell" | "all" | null;

type Change = [cell: number, symbol: number | null, marks: number[], help?: Help];

/** A game in local storage. The first release wrote only the keys that are not optional. */
type Saved = { filled: Filled; marks: number[][]; undos: Change[][]; redos?: Change[][]; helps?: Help[] };

type Attributes = Record<string, string | number | boolean>;

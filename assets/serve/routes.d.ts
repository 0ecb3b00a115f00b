// What the routes of src/cli/web take and give.

/** A model, as each route takes it. */
type Source = { yaml: string; file?: string | null; symbols?: string | null };

type Offered = Source & { name: string; title: string; isTemplate: boolean; file: string | null };

type Served = { note: string; player: Data; yaml: string };

type Kind = {
  name: string;
  description: string | null;
  isOwn: boolean;
  needsClue: boolean;
  clue: number | null;
  parts: number;
  mayLoop: boolean;
  isOnSingleCells: boolean;
  isArea: boolean;
  isOutside: boolean;
};

type Drawn = Data & { kinds: Kind[]; isTemplate: boolean };

type Counted = { count: string; exact: boolean };

type Checked = {
  model: string[];
  verdict: "unique" | "multiple" | "none" | "unknown";
  complete: boolean;
  level: string | null;
  candidates: (number[] | null)[];
  suggest: Candidate[];
  redundant: number[];
  conflict: number[];
  clashing: { text: string; cells: number[]; entry: number | null; places: number }[];
};

type Edit =
  | { givens: [cell: string, symbol: number | null][] }
  | { rule: { kind: string; cells: string; clue: number[] } }
  | { group: string }
  | { erase: string }
  | { remove: number };

type NamedCandidate = [cell: string, symbol: string];

type NamedStep = Record<"technique" | "text" | "argument", string> &
  Record<"place" | "remove" | "candidates", NamedCandidate[]> &
  Record<"groups" | "rules", { cells: string[]; index: number }[]>;

type Replies = {
  types: { name: string; isSingle: boolean }[];
  sample: { isSingle: boolean; player: Data };
  reach: { reaches: boolean };
  new: Served;
  play: Served;
  hint: { steps: NamedStep[]; ending: string };
  pdf: Blob;
  draw: Drawn;
  count: Counted;
  check: Checked;
  edit: { yaml: string };
  open: { yaml: string; warnings: string[] };
  link: { link: string; warnings: string[]; hasSolution: boolean };
};

type Progress = { fraction: number | null };

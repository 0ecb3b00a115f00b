// What code that runs in a page uses of assets/clashes.js.

declare function clashes(board: Board, filled: Filled): Set<number>;

// Generated from the Rust definitions by crates/wasm/src/script/generated.rs.

/** The engine names a hook of Main by its place here. */
export const MAIN_HOOKS = ["init", "initCells", "initAgents", "setup", "coordinate", "update", "reset"] as const;

/** The engine names a hook of patches by its place here. */
export const PATCH_HOOKS = ["constructor", "color", "init", "setup", "patchStep", "patchShift", "reset"] as const;

/** The engine names a hook of turtles by its place here. */
export const TURTLE_HOOKS = ["setup", "turtleStep", "turtleShift"] as const;

/** The engine's keys for the built-in columns. */
export const COLUMN_KEYS = { patchColor: 0, x: 1, y: 2, theta: 3, speed: 4, size: 5, color: 6, shape: 7 } as const;

/** A turtle's built-in Stores. */
export const TURTLE_STORES = ["x", "y", "theta", "speed", "size", "color", "shape"] as const;

/** What the engine's `layout` can be asked of a column. */
export const LAYOUT = { current: 0, next: 1, pending: 2, capacity: 3 } as const;

/** The flag of a turtle that has died. */
export const ZOMBIE = 1;

/** The flag of a turtle that queries do not see yet. */
export const NEWBIE = 2;

/** The code of a colour that has not been set. */
export const UNSET = 0;

/** The code of the palette's first colour. */
export const FIRST_INDEX_CODE = 805306368;

/** The largest palette index. */
export const LARGEST_INDEX = 16000000;

/** How many moves the engine holds back. */
export const HELD_MOVES = 32;

/** What a move gives if it was not made. */
export const REFUSED = 0;

/** What a move gives if the next need no call. */
export const UNSEEN = 2;

/** How many numbers stand for a link. */
export const NUMBERS_PER_LINK = 4;

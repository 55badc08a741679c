export type ModelModule = object;

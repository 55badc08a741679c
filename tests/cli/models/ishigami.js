export const Project = {
  name: "Ishigami",
  cell: { cols: 1, rows: 1 },
  input: { x: { value: 0 }, y: { value: 0 }, z: { value: 0 } },
  display: {
    f: ({ params: { x, y, z } }) => Math.sin(x) * (1 + 0.1 * z ** 4) + 7 * Math.sin(y) ** 2,
  },
};

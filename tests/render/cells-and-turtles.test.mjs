import assert from "node:assert/strict";
import { assertNear } from "../support/near.mjs";
import { pageTest } from "./support.mjs";

pageTest(
  "square cells have no blended pixel, at a fractional scale and pixel ratio",
  async (page) => {
    const { width, wrong } = await page.evaluate(async () => {
      const colorOf = (x, y) => 0xff000000 + 30 * x + 256 * 30 * y;
      await stage.show(stage.frameOf({ lattice: { cols: 7, rows: 7 }, colorOf }));
      const { width, at } = stage.pixelsOf(world);
      const cellOf = (pixel) => Math.floor(((pixel + 0.5) * 7) / width);
      let wrong = 0;
      for (let y = 0; y < width; y++) {
        for (let x = 0; x < width; x++) {
          wrong += `${at(x, y)}` !== `${30 * cellOf(x)},${30 * cellOf(y)},0,255`;
        }
      }
      return { width, wrong };
    });
    assert.deepEqual({ width, wrong }, { width: 600, wrong: 0 });
  },
  { deviceScaleFactor: 1.5 },
);

for (const wraps of [false, true]) {
  pageTest(`a pixel shows the hexagon with the nearest centre, wrapping ${wraps}`, async (page) => {
    const { checked, wrong } = await page.evaluate(async (wraps) => {
      const lattice = { cols: 6, rows: 6, topology: "hex", wrapX: wraps, wrapY: wraps };
      const [across, down] = [wraps ? 6 : 6.5, 3 * Math.sqrt(3)];
      const colorOf = (x, y) => 0xff000000 + 40 * x + 256 * 40 * y;
      await stage.show(
        stage.frameOf({ lattice, colorOf }),
        `width: ${across * 60}px; height: 312px`,
      );
      const { at } = stage.pixelsOf(world);
      const gap = (span, length) =>
        wraps ? Math.min(Math.abs(span), length - Math.abs(span)) : span;
      let [checked, wrong] = [0, 0];
      for (let y = 0; y < 311; y += 3) {
        for (let x = 0; x < across * 60; x += 3) {
          const cells = Array.from({ length: 36 }, (_, cell) => {
            const [col, row] = [cell % 6, Math.floor(cell / 6)];
            const aside = gap((x + 0.5) / 60 - (col + 0.5 + (row % 2) / 2), across);
            const below = gap((y + 0.5) / 60 - ((row + 0.5) * down) / 6, down);
            return { color: `${40 * col},${40 * row},0,255`, distance: Math.hypot(aside, below) };
          }).sort((one, other) => one.distance - other.distance);
          // Edges are smoothed over one pixel.
          if (cells[1].distance - cells[0].distance < 2 / 60) continue;
          checked++;
          wrong += `${at(x, y)}` !== cells[0].color;
        }
      }
      return { checked, wrong };
    }, wraps);
    assert.ok(checked > 10_000);
    assert.equal(wrong, 0);
  });
}

pageTest("a turtle points along its heading, alone and in a crowd", async (page) => {
  const found = await page.evaluate(async () => {
    await stage.show(undefined);
    const found = [];
    for (const crowd of [0, 5000]) {
      for (const theta of [0, 1, Math.PI / 2, 3, -2, 11]) {
        const others = Array.from({ length: crowd }, () => ({ x: 1, y: 1 }));
        const turtles = [{ x: 5, y: 5, theta }, ...others];
        world.frame = stage.frameOf({ turtles, shapes: ["triangle"] });
        await stage.settle();
        const { at } = stage.pixelsOf(world);
        const isLit = (ahead, aside) => {
          const [cos, sin] = [Math.cos(theta), Math.sin(theta)];
          return at(200 + ahead * cos - aside * sin, 200 + ahead * sin + aside * cos)[0] > 128;
        };
        found.push([isLit(13, 0), isLit(-11, 10), isLit(-11, -10), isLit(11, 10), isLit(-18, 0)]);
      }
    }
    return found;
  });
  for (const lit of found) assert.deepEqual(lit, [true, true, true, false, false]);
});

pageTest("each of the engine's shapes has a drawing of its own", async (page) => {
  const drawings = await page.evaluate(async () => {
    await stage.play({ builtIn: "agents" }, { seed: 1 }, "width: 60px; height: 60px");
    const drawings = [];
    for (const name of new Set(run.info.shapes.filter(Boolean))) {
      world.frame = stage.frameOf({ shapes: [name], turtles: [{ x: 5, y: 5, size: 8 }] });
      await stage.settle();
      drawings.push(stage.pixelsOf(world).data.join());
    }
    return [drawings.length, new Set(drawings).size];
  });
  assert.deepEqual(drawings, [12, 12]);
});

pageTest("a crowd's colours blend over the cells, also at the edge", async (page) => {
  const found = await page.evaluate(async () => {
    const others = Array.from({ length: 5000 }, () => ({ x: 8, y: 8 }));
    const colored = [0xff10e030, 0x8010e030].flatMap((color, row) =>
      [0, 5].map((x) => ({ x, y: 2 + 2 * row, color })),
    );
    await stage.show(
      stage.frameOf({
        shapes: ["square"],
        turtles: [...colored, ...others],
        colorOf: () => 0xfff02090,
      }),
    );
    return [80, 160].flatMap((y) => [2, 200, 398].map((x) => stage.pixelsOf(world).at(x, y)));
  });
  const [own, halfway, cell] = [
    [0x30, 0xe0, 0x10],
    [0x60, 0x80, 0x80],
    [0x90, 0x20, 0xf0],
  ];
  for (const [place, expected] of [own, own, cell, halfway, halfway, cell].entries()) {
    for (const part of [0, 1, 2]) assertNear(found[place][part], expected[part], 1);
  }
});

for (const copies of [1, 4000]) {
  pageTest(`${copies} of a link cross a wrapped edge the short way`, async (page) => {
    const lit = await page.evaluate(async (copies) => {
      const turtles = [
        { x: 2, y: 5.01 },
        { x: 8, y: 5.01 },
      ];
      const links = new Array(copies).fill([0, 1, 0]);
      await stage.show(stage.frameOf({ lattice: { wrapX: true }, turtles, links }));
      return [20, 200, 380].map((x) => stage.pixelsOf(world).at(x, 200)[0] > 40);
    }, copies);
    assert.deepEqual(lit, [true, false, true]);
  });
}

pageTest("a PNG holds the world without margins or the selection", async (page) => {
  const png = await page.evaluate(async () => {
    await stage.show(stage.frameOf({ colorOf: () => 0xff204060 }), "width: 700px; height: 300px");
    world.inspection = { target: { kind: "patch", x: 3, y: 3 } };
    await stage.settle();
    const image = await createImageBitmap(await world.toPng());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(
      context.getImageData(0, 0, image.width, image.height).data.buffer,
    );
    return { size: [image.width, image.height], colors: [...new Set(pixels)] };
  });
  assert.deepEqual(png, { size: [300, 300], colors: [0xff204060] });
});

pageTest("a video plays back the world, and an absurd length is refused", async (page) => {
  const { size, color } = await page.evaluate(async () => {
    await stage.show(stage.frameOf({ colorOf: () => 0xff2040c0 }), "width: 201px; height: 201px");
    const video = document.createElement("video");
    video.muted = true;
    video.src = URL.createObjectURL(await world.record(1));
    video.play();
    await new Promise((onended, onerror) => Object.assign(video, { onended, onerror }));
    const context = new OffscreenCanvas(200, 200).getContext("2d");
    context.drawImage(video, 0, 0);
    return {
      size: [video.videoWidth, video.videoHeight],
      color: [...context.getImageData(99, 99, 1, 1).data],
    };
  });
  assert.deepEqual(size, [200, 200]);
  for (const [part, expected] of [0xc0, 0x40, 0x20].entries()) {
    assertNear(color[part], expected, 20);
  }
  await assert.rejects(
    page.evaluate(() => world.record(1e6)),
    /up to 120 seconds/,
  );
});

pageTest("the canvas sums itself up in words, and a legend's label stays text", async (page) => {
  await page.evaluate(async () => {
    const turtles = [
      { x: 1, y: 1 },
      { x: 2, y: 2 },
    ];
    await stage.show(stage.frameOf({ lattice: { topology: "hex" }, turtles, links: [[0, 1, 1]] }));
    await stage.add("formicary-legend", {
      entries: [{ label: "<b>Grass</b>", colors: ["green"] }],
    });
  });
  const summary = await page.getByRole("img").getAttribute("aria-label");
  assert.equal(summary, "Tick 0: 10 by 10 hexagonal cells, 2 turtles, 1 link.");
  assert.equal(await page.getByRole("listitem").innerText(), "<b>Grass</b>");
});

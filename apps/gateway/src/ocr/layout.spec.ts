import type { Box } from '#contracts';
import { type Bitmap, linesOf, marksIn, rowsOf, skewOf } from './layout.js';

const letters = (left: number, top: number, count: number, height = 20): Box[] =>
  Array.from({ length: count }, (_, at) => ({ left: left + at * 15, top, width: 12, height }));

function drawn(boxes: Box[], shade: (box: Box) => number = () => 255): Bitmap {
  const [width, height] = [600, 400];
  const data = new Uint8Array(width * height);
  for (const box of boxes)
    for (let y = box.top; y < box.top + box.height; y++)
      data.fill(shade(box), y * width + box.left, y * width + box.left + box.width);
  return { data, width, height };
}

test('a faint label and its value are two lines of one row, apart from an icon and a rule', () => {
  const icon = { left: 10, top: 30, width: 60, height: 60 };
  const rule = { left: 10, top: 120, width: 580, height: 2 };
  const point = { left: 460, top: 66, width: 4, height: 4 };
  const boxes = [icon, rule, ...letters(90, 50, 6), ...letters(400, 50, 4), point, ...letters(468, 50, 2)];
  const rows = rowsOf(linesOf(marksIn(drawn(boxes, ({ left }) => (left > 300 ? 255 : 50)))));
  expect(rows).toEqual([
    [icon, { left: 90, top: 50, width: 87, height: 20 }, { left: 400, top: 50, width: 95, height: 20 }],
  ]);
});

test.each([0, 4, -9])('finds a tilt of %d degrees', (degrees) => {
  const slope = Math.tan((degrees * Math.PI) / 180);
  const marks = [100, 140, 180].flatMap((top) => letters(0, top, 40));
  expect(skewOf(marks.map((mark) => ({ ...mark, top: mark.top + slope * mark.left })))).toBeCloseTo(degrees, 0);
});

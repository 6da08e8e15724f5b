/** A small writer of PDFs whose fonts are not embedded, so that their Chinese is read through a CMap. */

export interface Text {
  text: string;
  x: number;
  /** From the top. */
  y: number;
  size?: number;
  align?: Align;
  degrees?: number;
  /** As `r g b`, from 0 to 1. */
  colour?: string;
}

export type Align = 'left' | 'centre' | 'right';

export interface Table {
  /** Each column's width, and how its heading and its cells are aligned. */
  columns: [width: number, heading: Align, cells: Align][];
  /** A line break wraps a cell. */
  rows: string[][];
  vertical?: 'top' | 'middle' | 'bottom';
  /** Between rows. */
  padding?: number;
  hasHeadings?: boolean;
}

const [SIZE, LINE, PAGE] = [8, 10, 900];

const widthOf = (text: string, size: number): number =>
  [...text].reduce((sum, char) => sum + (char > '\u00ff' ? size : size / 2), 0);

export function table({ columns, rows, vertical = 'top', padding = 4, hasHeadings = true }: Table, top = 120): Text[] {
  let y = top;
  return rows.flatMap((row, nth) => {
    const isHeading = hasHeadings && nth === 0;
    const height = Math.max(...row.map((cell) => cell.split('\n').length));
    let left = 20;
    const texts = columns.flatMap(([width, heading, cells], at) => {
      const [lines, align] = [(row[at] ?? '').split('\n'), isHeading ? heading : cells];
      const x = left + { left: 3, centre: width / 2, right: width - 3 }[align];
      const down = (height - lines.length) * { top: 0, middle: 0.5, bottom: 1 }[vertical];
      left += width;
      return lines.map((text, line) => ({ text, x, y: y + (down + line) * LINE, align }));
    });
    y += height * LINE + padding;
    return texts.filter(({ text }) => text);
  });
}

/** One text on each line, from the top of the page. */
export const above = (...lines: string[]): Text[] => lines.map((text, at) => ({ text, x: 23, y: 30 + at * 12 }));

function draw({ text, x, y, size = SIZE, align = 'left', degrees = 0, colour = '0 0 0' }: Text): string {
  const left = x - widthOf(text, size) * { left: 0, centre: 0.5, right: 1 }[align];
  const [cos, sin] = [Math.cos, Math.sin].map((of) => of((degrees * Math.PI) / 180).toFixed(4));
  const hex = Buffer.from(text, 'utf16le').swap16().toString('hex');
  return `BT ${colour} rg /F ${size} Tf ${cos} ${sin} ${-Number(sin)} ${cos} ${left} ${PAGE - y} Tm <${hex}> Tj ET`;
}

const FONT = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font
/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>/DW 1000/W[1 95 500]
/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6/FontBBox[-25 -254 1000 880]/Ascent 880/Descent -120>>>>]>>`;

/** A page with no text shows a grey box, as a scan does. `isSideways` draws each page turned, to be viewed rotated. */
export function pdf(pages: Text[][], { isSideways = false } = {}): Buffer {
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}]>>`,
    FONT,
    ...pages.flatMap((texts, at) => {
      const content = `${isSideways ? `0 1 -1 0 ${PAGE} 0 cm` : ''}\n${texts.map(draw).join('\n') || '0.5 g 9 9 500 500 re f'}`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${PAGE} ${PAGE}]/Rotate ${isSideways ? 90 : 0}/Resources<</Font<</F 3 0 R>>>>/Contents ${5 + 2 * at} 0 R>>`,
        `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  const offsets = objects.map((object, at) => {
    const offset = file.length;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, '0')} 00000 n \n`;
  });
  const size = objects.length + 1;
  const end = `trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(`${file}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join('')}${end}`);
}

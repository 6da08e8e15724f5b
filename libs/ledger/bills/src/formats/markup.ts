import { Parser } from 'htmlparser2';
import { MAX_CELLS, MAX_DEPTH } from '../limits.js';
import { damaged, tooManyCells } from '../refusal.js';

/** An element, named in lower case and without its namespace. */
export class Element {
  text = '';
  readonly children: Element[] = [];

  constructor(
    readonly name: string,
    readonly attributes: Record<string, string> = {},
  ) {}

  /** The descendants of these names, but none that lies within another of them. */
  all(...names: string[]): Element[] {
    return this.children.flatMap((child) => (names.includes(child.name) ? child : child.all(...names)));
  }

  /** The child at a path such as `bookgdt/dt`. */
  at(path: string): Element | undefined {
    const step = (from: Element | undefined, name: string): Element | undefined =>
      from?.children.find((child) => child.name === name);
    return path.split('/').reduce(step, this);
  }

  /** The first text that any of the paths leads to. */
  value(...paths: string[]): string {
    return paths.map((path) => this.at(path)?.text.trim()).find(Boolean) ?? '';
  }

  get allText(): string {
    return [this.text, ...this.children.map((child) => child.allText)].join(' ').trim();
  }
}

/** No entity that a file declares is expanded, and nothing outside the file is fetched. */
export function parseMarkup(text: string, { xmlMode }: { xmlMode: boolean }): Element {
  const open = [new Element('')];
  let count = 0;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (open.length > MAX_DEPTH) throw damaged();
        if (++count > MAX_CELLS / 4) throw tooManyCells();
        const element = new Element(name.slice(name.indexOf(':') + 1), attributes);
        open.at(-1)!.children.push(element);
        open.push(element);
      },
      ontext: (part) => void (open.at(-1)!.text += part),
      onclosetag: () => void (open.length > 1 && open.pop()),
    },
    { xmlMode, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  parser.end(text);
  return open[0]!;
}

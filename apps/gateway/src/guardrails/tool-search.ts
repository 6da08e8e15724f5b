import MiniSearch, { type SearchResult } from 'minisearch';
import { stemmer } from 'stemmer';
import { removeStopwords } from 'stopword';
import type { ToolEntry } from '#contracts';
import { fold, hasChinese, holdsWord } from '#language';

/** A tool's full name in a text counts most, then a cue. Either outweighs any score of the index. */
const [NAMED, CUED] = [2e6, 1e6];
const NAME_BOOST = 2;
/** Beside the best match, one with less than this share of its score has only common words. */
const MIN_SHARE_OF_BEST = 0.2;
/** BM25 gives less than this for a word that nearly every tool has. */
const MIN_SCORE = 0.2;
/** Of a longer text only the two ends are searched, which is where a request stands beside what was pasted. */
const MAX_QUERY_CHARS = 4000;

/** Finds tools by a text in Chinese or English, best first. */
export class ToolSearch {
  private readonly index = new MiniSearch<ToolEntry>({
    idField: 'name',
    fields: ['name', 'description'],
    storeFields: ['guide'],
    tokenize,
    processTerm: stemmer,
    searchOptions: { boost: { name: NAME_BOOST } },
  });
  private readonly cued: { tool: ToolEntry; name: string; cues: string[] }[];

  constructor(tools: ToolEntry[]) {
    this.index.addAll(tools);
    this.cued = tools.map((tool) => ({ tool, name: fold(tool.name), cues: (tool.guide?.cues ?? []).map(fold) }));
  }

  /** For a model's keywords, each of which was chosen to find a tool. */
  byKeywords(words: string): ToolEntry[] {
    return this.ranked(words);
  }

  /** For a user's message, most of whose words are about something else. A tool with cues has said which ones count. */
  byMessage(message: string): ToolEntry[] {
    return this.ranked(message, (hit) => !(hit.guide as ToolEntry['guide'])?.cues && isMoreThanChance(hit));
  }

  private ranked(text: string, counts?: (hit: SearchResult) => boolean): ToolEntry[] {
    const half = MAX_QUERY_CHARS / 2;
    const query = text.length > MAX_QUERY_CHARS ? `${text.slice(0, half)} ${text.slice(-half)}` : text;
    const hits = this.index.search(query, { filter: counts });
    const strong = hits.filter(({ score }) => score >= hits[0]!.score * MIN_SHARE_OF_BEST);
    const scores = new Map(strong.map(({ id, score }) => [id as string, score]));
    const folded = fold(text);
    const scored = this.cued.map(({ tool, name, cues }) => {
      const declared = folded.includes(name) ? NAMED : cues.some((cue) => holdsWord(folded, cue)) ? CUED : 0;
      return { tool, score: declared + (scores.get(tool.name) ?? 0) };
    });
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool);
  }
}

/** One English word of a description is too little. */
const isMoreThanChance = ({ score, terms, match }: SearchResult): boolean =>
  score >= MIN_SCORE && (terms.length > 1 || terms.some((term) => hasChinese(term) || match[term]!.includes('name')));

/** Each word of three letters or more, and each pair of Chinese characters, which needs no dictionary of a team's terms. */
function tokenize(text: string): string[] {
  const spaced = fold(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
  const pairs = [...spaced.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair]) => pair!);
  const words = spaced.replace(/\p{sc=Han}/gu, ' ').match(/\p{L}{3,}/gu) ?? [];
  return [...new Set([...removeStopwords(words), ...pairs])];
}

/** From the weakest to the strictest. PostgreSQL treats READ UNCOMMITTED as READ COMMITTED. */
export const ISOLATION_LEVELS = ['read committed', 'repeatable read', 'serializable'] as const;

export type Isolation = (typeof ISOLATION_LEVELS)[number];

/** What a statement does to a transaction. A `change` is anything that is not known to only read. */
export type StatementKind =
  'read' | 'change' | 'begin' | 'set-transaction' | 'commit' | 'rollback' | 'savepoint' | 'rollback-to' | 'unsupported';

export interface SqlStatement {
  text: string;
  kind: StatementKind;
  isolation?: Isolation;
  readOnly?: boolean;
}

/** By a statement's first words. The first match wins. */
const KINDS: [RegExp, StatementKind][] = [
  [/^(select|show)\b/, 'read'],
  [/^(begin|start transaction)\b/, 'begin'],
  [/^set (local |session )?transaction (?!snapshot)/, 'set-transaction'],
  [/^(savepoint|release)\b/, 'savepoint'],
  [/^rollback (work |transaction )?to\b/, 'rollback-to'],
  [/^prepare transaction\b|^(commit|end|rollback|abort)\b.* (prepared|and chain)\b/, 'unsupported'],
  [/^(commit|end)\b/, 'commit'],
  [/^(rollback|abort)\b/, 'rollback'],
];
const MAX_WORDS = 12;

const NAME = String.raw`[A-Za-z_\P{ASCII}][\w\P{ASCII}]*`;
const ESCAPED_STRING = String.raw`[eE]'[^'\\]*(?:(?:\\.|'')[^'\\]*)*'`;
/** Quoted text and comments are tokens, so that a keyword or a semicolon in them is not taken for one. */
const TOKEN = new RegExp(
  String.raw`--[^\n\r]*|/\*|${ESCAPED_STRING}|'[^']*'|"[^"]*"|\$(?:${NAME})?\$|(${NAME}[\w$\P{ASCII}]*)|[;()]`,
  'gsu',
);
const ONE_PLAIN_STATEMENT = /^\s*(select|insert|update|delete|with)\b[^;]*$/i;

export const isPlain = ({ kind }: SqlStatement): boolean => kind === 'read' || kind === 'change';

/** Splits SQL text into its statements. It reads only as much as it takes to find those that control transactions. */
export function parseStatements(sql: string): SqlStatement[] {
  const plain = ONE_PLAIN_STATEMENT.exec(sql);
  if (plain) return [statementOf(sql, plain[1]!.toLowerCase())];

  const statements: SqlStatement[] = [];
  const tokens = new RegExp(TOKEN);
  let [start, depth, previous, words] = [0, 0, '', [] as string[]];
  let isInFunctionBody = false;
  const endAt = (end: number): void => {
    if (words.length > 0) statements.push(statementOf(sql.slice(start, end), words.join(' ')));
    [start, words, isInFunctionBody] = [end + 1, [], false];
  };
  for (let match = tokens.exec(sql); match; match = tokens.exec(sql)) {
    const [token, word] = [match[0], match[1]?.toLowerCase()];
    if (token === '/*') tokens.lastIndex = endOfComment(sql, tokens.lastIndex);
    else if (token.startsWith('$')) tokens.lastIndex = after(sql, token, tokens.lastIndex);
    else if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (token === ';' && depth <= 0) endAt(match.index);
    if (!word) continue;
    if (words.length < MAX_WORDS) words.push(word);
    // The body of CREATE FUNCTION … BEGIN ATOMIC holds semicolons, and closes with an END that is no COMMIT.
    const opensBody: boolean = words[0] === 'create' && previous === 'begin' && word === 'atomic';
    isInFunctionBody ||= opensBody;
    if (opensBody || (isInFunctionBody && word === 'case')) depth++;
    if (isInFunctionBody && word === 'end') depth--;
    previous = word;
  }
  endAt(sql.length);
  return statements;
}

function statementOf(text: string, words: string): SqlStatement {
  const kind = KINDS.find(([pattern]) => pattern.test(words))?.[1] ?? 'change';
  if (kind !== 'begin' && kind !== 'set-transaction') return { text, kind };
  const isolation = ISOLATION_LEVELS.find((level) => words.includes(`isolation level ${level}`));
  return { text, kind, isolation, readOnly: words.includes('read only') };
}

function after(sql: string, closing: string, from: number): number {
  const at = sql.indexOf(closing, from);
  return at < 0 ? sql.length : at + closing.length;
}

/** PostgreSQL's block comments nest. */
function endOfComment(sql: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0;) {
    const mark = marks.exec(sql);
    if (!mark) return sql.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

/** Unlike `pg_advisory_xact_lock`, such a lock outlives its transaction. */
export const takesSessionLock = (sql: string): boolean => /\bpg_(try_)?advisory_lock/i.test(sql);

const SET_LOCAL = /(?:^|;|\*\/)\s*set\s+local\s+(time\s+zone|session\s+authorization|[\w."]+)/gim;
const SET_CONFIG = /\bset_config\s*\(\s*('[^']+'|\$\d+)[^;]{1,1000}?,\s*(true|false|\$\d+)[\w:\s]*\)/gi;
const SETTING_NAMES: Record<string, string> = {
  time: 'timezone',
  session: 'session_authorization',
  schema: 'search_path',
  names: 'client_encoding',
};

/** The names of the settings that SQL text changes for the rest of its transaction. */
export function localSettingsIn(sql: string, values: unknown[] = []): string[] {
  const valueOf = (text: string): string =>
    text.startsWith('$') ? String(values[Number(text.slice(1)) - 1]) : text.replaceAll("'", '');
  const bySet = [...sql.matchAll(SET_LOCAL)].map(([, name]) => name!.split(/\s/)[0]!.replaceAll('"', '').toLowerCase());
  const byFunction = [...sql.matchAll(SET_CONFIG)].filter(([, , isLocal]) => /^true$/i.test(valueOf(isLocal!)));
  return [...bySet.map((name) => SETTING_NAMES[name] ?? name), ...byFunction.map(([, name]) => valueOf(name!))];
}

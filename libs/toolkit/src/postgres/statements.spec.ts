import fc from 'fast-check';
import { isTemporary } from './errors.js';
import { localSettingsIn, parseStatements } from './statements.js';

const kindsOf = (sql: string) => parseStatements(sql).map(({ kind }) => kind);

const STATEMENTS = [
  ['BEGIN', 'begin'],
  ['/* a /* nested; */ commit; */ start transaction', 'begin'],
  ['-- commit;\nEND WORK', 'commit'],
  ['COMMIT AND NO CHAIN', 'commit'],
  ['commit and chain', 'unsupported'],
  ["PREPARE TRANSACTION 'x'", 'unsupported'],
  ['ABORT', 'rollback'],
  ['ROLLBACK TRANSACTION TO "a;b"', 'rollback-to'],
  ['release savepoint a', 'savepoint'],
  ["SELECT 'it''s; commit'", 'read'],
  [String.raw`SELECT E'\'; commit', '\'`, 'read'],
  ['SELECT a$b$, $1, 价格 FROM t', 'read'],
  ['DO $x$ BEGIN PERFORM $$;$$; END $x$', 'change'],
  ['WITH gone AS (DELETE FROM t) SELECT 1', 'change'],
  ['CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT CASE WHEN true THEN 1 END; END', 'change'],
];

it('finds each statement of a text, whatever its neighbours quote', () => {
  const anyStatements = fc.array(fc.constantFrom(...STATEMENTS), { minLength: 1 });
  const property = fc.property(anyStatements, fc.constantFrom('', ';', '; -- done'), (statements, ending) => {
    expect(kindsOf(statements.map(([sql]) => sql).join(';\n') + ending)).toEqual(statements.map(([, kind]) => kind));
  });
  fc.assert(property, { seed: 1 });
});

it('reads the modes of a transaction', () => {
  expect(parseStatements('begin isolation level Repeatable Read, read only; SET TRANSACTION READ WRITE')).toMatchObject(
    [
      { kind: 'begin', isolation: 'repeatable read', readOnly: true },
      { kind: 'set-transaction', isolation: undefined, readOnly: false },
    ],
  );
});

it.each([
  ['SET LOCAL ROLE reader; set local time zone UTC; SET work_mem = 1', [], ['role', 'timezone']],
  ["SELECT set_config('app.a', f($1, 2), TRUE), set_config('app.b', 'x', false)", [], ['app.a']],
  ['SELECT set_config($1, $2, $3::boolean)', ['app.tenant', 'acme', true], ['app.tenant']],
])('finds the local settings of %s', (sql, values, names) => expect(localSettingsIn(sql, values)).toEqual(names));

it.each([
  [{ severity: 'FATAL', code: '08P01', message: 'query_wait_timeout' }, true],
  [{ severity: 'FATAL', code: '08P01', message: 'server login has been failing, cached error: connect failed' }, true],
  [{ severity: 'FATAL', code: '08P01', message: 'no such database: shop' }, false],
  [
    { severity: 'ERROR', code: '08P01', message: 'bind message supplies 1 parameters', routine: 'exec_bind_message' },
    false,
  ],
  [{ severity: 'FATAL', code: '57P03', message: 'the database system is starting up' }, true],
  [{ code: 'ECONNREFUSED' }, true],
  [{ code: 'ENOENT', syscall: 'connect' }, true],
  [{ code: 'ENOENT', syscall: 'open', message: 'no such file: root.crt' }, false],
  [{ code: 'DEPTH_ZERO_SELF_SIGNED_CERT', message: 'self-signed certificate' }, false],
])('whether waiting may mend %j is %s', (error, expected) => expect(isTemporary(error)).toBe(expected));

// One executor for four ORMs. The services know nothing of Tallyline. Each `place` has a transaction of its own, with a
// savepoint that fails and a write through the pool inside it.
import { PrismaPg } from '@prisma/adapter-pg';
import prismaClient from '@prisma/client';
import { drizzle } from 'drizzle-orm/node-postgres';
import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { DataSource } from 'typeorm';
import { runExecutor, Sql, tool, TransactionPool } from '../../dist/libs/toolkit/src/index.js';
import { drizzleShop } from './services/drizzle.mjs';
import { kyselyShop } from './services/kysely.mjs';
import { prismaShop } from './services/prisma.mjs';
import { entities, typeormShop } from './services/typeorm.mjs';

const url = process.env.SHOP_URL;
const pool = new TransactionPool({ connectionString: url, max: 20 });
const prisma = new prismaClient.PrismaClient({ adapter: new PrismaPg(pool) });
const source = new DataSource({ type: 'postgres', url, entities, driver: { ...pg, Pool: TransactionPool } });

const shops = {
  drizzle: drizzleShop(drizzle(pool)),
  kysely: kyselyShop(new Kysely({ dialect: new PostgresDialect({ pool }) })),
  typeorm: typeormShop(await source.initialize()),
  prisma: prismaShop(prisma),
};

const write = (name, run) => tool({ name, description: name, effect: 'write', input: { type: 'object' }, run });

const toolsOf = ([orm, shop]) => [
  write(`${orm}_note`, ({ text }) => shop.note(text)),
  write(`${orm}_place`, async ({ skus, level, refuse }) => {
    const unlessSoldOut = (error) => (error instanceof RangeError ? null : Promise.reject(error));
    const ids = await Promise.all(skus.map((sku) => shop.place(sku, level).catch(unlessSoldOut)));
    return { success: !refuse, ids };
  }),
];

/** The two calls of a pair wait here for each other, and then go on in the same tick. */
const meetings = new Map();
function meet(pair) {
  const waiting = meetings.get(pair);
  if (waiting) return (waiting.resolve(), waiting.met);
  const meeting = {};
  meeting.met = new Promise((resolve) => (meeting.resolve = resolve));
  meetings.set(pair, meeting);
  return meeting.met;
}

const prismaTogether = write('prisma_together', async ({ pair, text, refuse, inExtension }) => {
  await shops.prisma.note(text);
  if (inExtension) {
    const findUnique = ({ args, query }) => meet(pair).then(() => query(args));
    const found = await prisma.$extends({ query: { note: { findUnique } } }).note.findUnique({ where: { text } });
    return { success: !refuse, found };
  }
  await meet(pair);
  const [found] = await shops.prisma.findAndCopy(text);
  return { success: !refuse, found };
});

let sql;
const sqlNote = write('sql_note', async ({ text }) => void (await sql.query('INSERT INTO notes VALUES ($1)', [text])));

await runExecutor({
  name: 'orms',
  tools: [...Object.entries(shops).flatMap(toolsOf), prismaTogether, sqlNote],
  postgres: { pool },
  providers: [
    ...(process.env.PROVIDE_PRISMA ? [{ provide: 'prisma', useValue: prisma }] : []),
    { provide: 'sql', inject: [Sql], useFactory: (injected) => (sql = injected) },
  ],
});

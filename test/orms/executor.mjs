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

/** Two calls wait here for each other, and then go on in the same tick. */
let meet;
const met = new Promise((resolve) => (meet = resolve));
let arrivals = 0;
const prismaTogether = write('prisma_together', async ({ text, refuse }) => {
  await shops.prisma.note(text);
  if (++arrivals === 2) meet();
  await met;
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
    { provide: 'prisma', useValue: prisma },
    { provide: 'sql', inject: [Sql], useFactory: (injected) => (sql = injected) },
  ],
});

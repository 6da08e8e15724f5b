import pg from 'pg';
import { startScratchPostgres } from './index.js';

it('lets in only the password that it has generated', async () => {
  const postgres = await startScratchPostgres();
  const answerTo = (connectionString: string) => {
    const pool = new pg.Pool({ connectionString });
    return pool
      .query('SELECT 1')
      .then(
        () => 'in',
        ({ message }) => message,
      )
      .finally(() => pool.end());
  };
  const urls = [postgres.url, postgres.url.replace(/:\w+@/, ':wrong@')];
  const answers = await Promise.all(urls.map(answerTo)).finally(postgres.remove);
  expect(answers).toEqual(['in', expect.stringContaining('password authentication failed')]);
});

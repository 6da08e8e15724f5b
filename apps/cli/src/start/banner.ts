import { inLanguage } from '#contracts';
import type { Settings } from '../settings.js';
import type { LocalStack } from './local-stack.js';

function describeModel({ OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_MODEL }: Settings, hasLedger: boolean): string {
  if (OPENAI_BASE_URL || OPENAI_API_KEY) return OPENAI_MODEL ?? "the provider's";
  if (!hasLedger) return 'none, so messages get no answer. Set OPENAI_* in .env, or add --local-model.';
  return 'none, so the built-in phrasebook answers. Set OPENAI_* in .env for a language model.';
}

/** What to do next, once everything runs. An admin token that the operator chose is not repeated. */
export function banner(
  { url, adminToken, user, hasLedger, publicUrl, backups }: LocalStack,
  settings: Settings,
): string {
  const message = hasLedger
    ? inLanguage(user.locale, '帮我记一笔，昨天午饭35', 'I spent 12.50 on lunch yesterday')
    : inLanguage(user.locale, '你能做什么？', 'What can you do?');
  const profile = [user.timeZone, user.locale, ...(hasLedger ? [user.currency] : [])].join(', ');
  return `
Tallyline is running. Ctrl-C stops it.

  Page        ${url}/#key=${user.apiKey}
  Phones      ${publicUrl ? `${publicUrl} (add one in the page's Settings)` : 'see "Add a phone" in the page\'s Settings'}
  Terminal    npx tallyline chat
  API docs    ${url}/docs
  Bull Board  ${url}/admin/queues (user "admin", password ${settings.ADMIN_TOKEN ? 'your ADMIN_TOKEN' : adminToken})

  Model       ${describeModel(settings, hasLedger)}
  You         ${profile} (see "npx tallyline users set --help")
  Data, logs  ${settings.DATA_DIR}
  Backups     ${backups ? `each day, to ${backups.folder} (BACKUP_DIR chooses another folder)` : 'none are made'}
  Own tools   npx tallyline env node my-tools.js (in a clone, try "npm run start:tickets")

Send a message:

  curl ${url}/v1/runs -H 'Authorization: Bearer ${user.apiKey}' -H 'Content-Type: application/json' -d '${JSON.stringify({ message })}'
`;
}

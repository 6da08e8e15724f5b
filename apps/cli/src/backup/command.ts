import { Command } from 'commander';

export function backupCommand(): Command {
  return new Command('backup')
    .summary('save all data to one file')
    .description('Saves all that "tallyline start" keeps in DATA_DIR, as of one moment. It may be running or stopped.')
    .argument('[file or folder]', 'where to save it (default: backups/ in DATA_DIR)')
    .action(async (file?: string) => (await import('./backup.js')).backup(file));
}

export function restoreCommand(): Command {
  return new Command('restore')
    .summary('put a backup in place of the data')
    .description('Puts a backup in place of the data in DATA_DIR, which is kept in backups/. Stop Tallyline first.')
    .argument('<file>', 'made by "tallyline backup", or a daily one')
    .action(async (file: string) => (await import('./backup.js')).restore(file));
}

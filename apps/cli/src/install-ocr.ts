import { dirname } from 'node:path';
import { Command } from 'commander';

export function installOcrCommand(): Command {
  return new Command('install-ocr')
    .summary('fetch the library that reads pictures, to use it offline')
    .description(
      'Installs the OCR library from npm now, as a gateway otherwise does for its first picture. Reads XDG_CACHE_HOME.',
    )
    .action(async () => {
      const { installOcr } = await import('#platform');
      const installedAt = await installOcr(() => console.log('Installing the OCR library from npm'));
      console.log(`The OCR library is in ${dirname(installedAt)}`);
    });
}

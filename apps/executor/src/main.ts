import { phrasebook } from '#ledger/phrasebook';
import { tuneRuntime } from '#platform';
import { runExecutor } from '#toolkit';
import { ledgerToolset } from './ledger-toolset.js';

tuneRuntime();
await runExecutor({ ...ledgerToolset, standIn: phrasebook });

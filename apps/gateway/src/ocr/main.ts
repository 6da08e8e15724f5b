// Reads the picture on standard input, and prints the outcome as JSON. It has a process to itself, so that it holds up
// no request, can be ended at any time, and gives back all its memory.
import { buffer } from 'node:stream/consumers';
import { loadLibraries } from './libraries.js';
import { readPicture } from './read-picture.js';

const outcome = await readPicture(await buffer(process.stdin), loadLibraries(process.argv[2]!));
// The libraries' threads would keep the process alive.
process.stdout.write(JSON.stringify(outcome), () => process.exit());

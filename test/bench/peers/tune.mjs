// Loaded before a peer, so that it has the runtime settings that Tallyline's own processes have.
import { tuneRuntime } from '../../../dist/libs/platform/src/tune-runtime.js';

tuneRuntime();

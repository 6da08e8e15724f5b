// Jest loads global set-up outside its module system, where only tsx can resolve the TypeScript sources.
import { tsImport } from 'tsx/esm/api';

/** What the projects of one Jest run share. Each part is started by the first project that needs it. */
export const shared = (globalThis[Symbol.for('tallyline.test')] ??= {});

export const support = async () => (shared.support ??= await tsImport('../index.ts', import.meta.url));

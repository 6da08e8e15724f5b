import { fileURLToPath } from 'node:url';

export type App = 'gateway' | 'executor';

/** The built `main` of an app. The command only launches the apps, and shares no code with them. */
export const entryPoint = (app: App): string => fileURLToPath(new URL(`../../${app}/src/main.js`, import.meta.url));

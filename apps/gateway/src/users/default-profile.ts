import currencyOf from 'country-to-currency';
import type { Settings } from '../settings.js';
import type { User } from './user.schema.js';

type Profile = Pick<User, 'timeZone' | 'locale' | 'currency'>;

/** Node 20 has the property, and later releases the method. */
type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] };

const CURRENCIES: Record<string, string> = currencyOf;

let regionOfZone: Map<string, string> | undefined;

/** Fills in what a new user was not given: from the DEFAULT_ settings, or else from the machine. */
export function defaultProfile(
  given: Partial<Profile>,
  settings: Partial<Pick<Settings, 'DEFAULT_TIME_ZONE' | 'DEFAULT_LOCALE' | 'DEFAULT_CURRENCY'>>,
  machine: { timeZone?: string; locale: string } = Intl.DateTimeFormat().resolvedOptions(),
): Profile {
  const machineZone = machine.timeZone && machine.timeZone !== 'Etc/Unknown' ? machine.timeZone : 'UTC';
  const timeZone = given.timeZone ?? settings.DEFAULT_TIME_ZONE ?? machineZone;
  const locale = given.locale ?? settings.DEFAULT_LOCALE ?? withoutExtensions(machine.locale);
  return { timeZone, locale, currency: given.currency ?? settings.DEFAULT_CURRENCY ?? currencyIn(timeZone, locale) };
}

function withoutExtensions(tag: string): string {
  const { language, script, region } = new Intl.Locale(tag.startsWith('und') ? 'en-US' : tag);
  return [language, script, region].filter(Boolean).join('-');
}

/** The zone counts before the language: many people far from the US run their machines in en-US. */
function currencyIn(timeZone: string, locale: string): string {
  regionOfZone ??= new Map(Object.keys(CURRENCIES).flatMap((region) => zonesOf(region).map((zone) => [zone, region])));
  // Some zones have two names, such as Asia/Kolkata and Asia/Calcutta, and a region lists only one.
  const listedName = Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  return CURRENCIES[regionOfZone.get(listedName) ?? new Intl.Locale(locale).maximize().region ?? ''] ?? 'USD';
}

function zonesOf(region: string): string[] {
  const locale: LocaleWithZones = new Intl.Locale('und', { region });
  return locale.getTimeZones?.() ?? locale.timeZones ?? [];
}

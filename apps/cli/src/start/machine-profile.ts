import currencyOf from 'country-to-currency';

export interface Profile {
  timeZone: string;
  locale: string;
  currency: string;
}

/** Node 20 has the property, and later releases the method. */
type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] };

function zonesOf(region: string): string[] {
  const locale: LocaleWithZones = new Intl.Locale('und', { region });
  return locale.getTimeZones?.() ?? locale.timeZones ?? [];
}

/** The currency follows the zone before the language: many people far from the US run their machines in en-US. */
export function machineProfile(
  machine: { timeZone?: string; locale: string } = Intl.DateTimeFormat().resolvedOptions(),
): Profile {
  const timeZone = machine.timeZone && machine.timeZone !== 'Etc/Unknown' ? machine.timeZone : 'UTC';
  const locale = new Intl.Locale(machine.locale.startsWith('und') ? 'en-US' : machine.locale);
  const currencies: Record<string, string> = currencyOf;
  const region = Object.keys(currencies).find((code) => zonesOf(code).includes(timeZone)) ?? locale.maximize().region;
  return {
    timeZone,
    locale: [locale.language, locale.script, locale.region].filter(Boolean).join('-'),
    currency: currencies[region ?? ''] ?? 'USD',
  };
}

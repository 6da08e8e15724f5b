// An agent also names the systems and browsers that it descends from, so the more particular come first.
const SYSTEMS = {
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  CrOS: 'Chromebook',
  Mac: 'Mac',
  Windows: 'Windows',
  Linux: 'Linux',
};
const BROWSERS = {
  MicroMessenger: 'WeChat',
  Edg: 'Edge',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  CriOS: 'Chrome',
  Chrome: 'Chrome',
  Safari: 'Safari',
};

/** Enough for someone to tell their own devices apart, such as "iPhone · Safari". */
export function deviceName(agent = navigator.userAgent): string | undefined {
  const names = [SYSTEMS, BROWSERS].flatMap(
    (all) => Object.entries(all).find(([mark]) => agent.includes(mark))?.[1] ?? [],
  );
  return names.join(' · ') || undefined;
}

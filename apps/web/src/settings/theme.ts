import { keptStore, store } from '../state/store';

export type ThemeChoice = 'system' | 'light' | 'dark';

export const themeChoice = keptStore<ThemeChoice>('localStorage', 'theme', 'system');

/** The theme that is showing. Charts follow it, since a canvas does not follow CSS. */
export const theme = store<'light' | 'dark'>('light');

export const colourOf = (token: string): string => getComputedStyle(document.documentElement).getPropertyValue(token);

export function applyTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const choice = themeChoice.get();
    const shown = choice === 'system' ? (system.matches ? 'dark' : 'light') : choice;
    document.documentElement.dataset.theme = shown;
    document.querySelector('meta[name=theme-color]')!.setAttribute('content', colourOf('--page'));
    theme.set(shown);
  };
  apply();
  themeChoice.subscribe(apply);
  system.addEventListener('change', apply);
}

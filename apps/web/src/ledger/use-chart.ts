import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  DoughnutController,
  LinearScale,
  Tooltip,
} from 'chart.js';
import { type RefObject, useEffect, useRef } from 'react';
import { colourOf, theme } from '../settings/theme';
import { useStore } from '../state/store';

Chart.register(ArcElement, BarController, BarElement, CategoryScale, DoughnutController, LinearScale, Tooltip);
Object.assign(Chart.defaults, { maintainAspectRatio: false, animation: false });
Object.assign(Chart.defaults.plugins.tooltip, { displayColors: false, padding: 10, cornerRadius: 8 });

/** A chart's colours are hexadecimal, so two more digits fade one. */
export const faded = (colour: string): string => `${colour}40`;

/** Draws on a canvas after every render and change of theme. A click gives the index of a bar or slice. */
export function useChart<Type extends 'bar' | 'doughnut'>(
  configure: () => ChartConfiguration<Type, number[], string>,
  onPick: (index: number) => void,
): RefObject<HTMLCanvasElement | null> {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>(null);
  useStore(theme);
  useEffect(() => {
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    const { type, data, options: own } = configure() as unknown as ChartConfiguration;
    const options: ChartConfiguration['options'] = {
      ...own,
      onClick: (_event, [element]) => element && onPick(element.index),
      onHover: (_event, elements, { canvas: { style } }) => void (style.cursor = elements.length > 0 ? 'pointer' : ''),
    };
    Object.assign(Chart.defaults.plugins.tooltip, {
      backgroundColor: colourOf('--ink'),
      titleColor: colourOf('--surface'),
      bodyColor: colourOf('--surface'),
    });
    if (chart.current) Object.assign(chart.current, { data, options }).update();
    else chart.current = new Chart(canvas.current!, { type, data, options });
  });
  useEffect(
    () => () => {
      chart.current?.destroy();
      chart.current = null;
    },
    [],
  );
  return canvas;
}

const en = {
  without: (things: string[]) => `without ${things.join(', ')}`,
};

const zh: typeof en = {
  without: (things) => `不含${things.join('、')}`,
};

export const words = { en, zh };

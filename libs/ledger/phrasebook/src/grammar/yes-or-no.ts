import { yesOrNoIn } from '#language';

export const saysYes = (message: string): boolean => yesOrNoIn(message) === true;

export const saysNo = (message: string): boolean => yesOrNoIn(message) === false;

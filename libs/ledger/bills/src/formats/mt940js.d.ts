declare module 'mt940js' {
  export interface Transaction {
    date: Date;
    entryDate?: Date | '';
    amount: number;
    isReversal: boolean;
    details: string;
    extraDetails?: string;
    structuredDetails?: Record<string, string>;
  }

  export interface Statement {
    accountIdentification: string;
    currency: string;
    openingBalance: number;
    closingBalance: number;
    closingBalanceDate: Date | null;
    transactions: Transaction[];
  }

  export class Parser {
    parse(text: string): Statement[];
    protected _validateGroup(): void;
  }
}

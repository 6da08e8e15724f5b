/** One made-up month in each format that has fields in place of columns. */

export const OFX = `OFXHEADER:100
DATA:OFXSGML

<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>EUR
<BANKACCTFROM><BANKID>1<ACCTID>00771024<ACCTTYPE>CHECKING</BANKACCTFROM>
<BANKTRANLIST>
<STMTTRN><TRNTYPE>DEBIT<DTPOSTED>20260302120000[-5:EST]<TRNAMT>-12.50<FITID>1<MEMO>
<NAME>Salt &amp; Rye</STMTTRN>
<STMTTRN><TRNTYPE>CREDIT<DTPOSTED>20260303<TRNAMT>900,00<FITID>2<NAME>North Works</NAME></STMTTRN>
</BANKTRANLIST>
<LEDGERBAL><BALAMT>987.50<DTASOF>20260331</LEDGERBAL>
</STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>`;

const balance = (code: string, amount: string, day: string): string =>
  `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>${day}</Dt></Dt></Bal>`;

const entry = (amount: string, side: string, day: string, parties: string, status = 'BOOK'): string =>
  `<Ntry><Amt Ccy="EUR">${amount}</Amt><CdtDbtInd>${side}</CdtDbtInd><Sts>${status}</Sts><BookgDt><Dt>${day}</Dt></BookgDt>
<NtryDtls><TxDtls><RltdPties>${parties}</RltdPties></TxDtls></NtryDtls></Ntry>`;

export const CAMT = `<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>
<Acct><Id><IBAN>DE00100000000000771024</IBAN></Id></Acct>
${balance('OPBD', '100.00', '2026-03-01')}${balance('CLBD', '987.50', '2026-03-31')}
${entry('12.50', 'DBIT', '2026-03-02', '<Dbtr><Nm>Holder</Nm></Dbtr><Cdtr><Nm>Salt &amp; Rye</Nm></Cdtr>')}
${entry('900.00', 'CRDT', '2026-03-03', '<Dbtr><Pty><Nm>North Works</Nm></Pty></Dbtr><Cdtr><Nm>Holder</Nm></Cdtr>')}
${entry('40.00', 'DBIT', '2026-03-30', '', 'PDNG')}
</Stmt></BkToCstmrStmt></Document>`;

export const MT940 = `:20:ONE
:25:10000000/00771024
:28C:1/1
:60F:C260301EUR100,00
:61:2603020302D12,50NMSCNONREF
:86:106?00KARTENZAHLUNG?32Salt & Rye
:62F:C260302EUR87,50
-
:20:TWO
:25:10000000/00771024
:28C:2/1
:60F:C260302EUR87,50
:61:2603030303C900,00NTRFNONREF
:86:North Works
:62F:C260331EUR987,50
-`;

export const QIF = `!Account
NChecking
TBank
^
!Type:Bank
D3/14'26
T-30.00
PMarket
SFood:Groceries/Holiday
$-20.00
SHome
$-10.00
^
D3/15'26
T-1,000.00
L[Savings]
^
`;

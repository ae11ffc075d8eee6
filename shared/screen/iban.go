package screen

import "strings"

// ibanAt returns the IBAN whose check digits start at token i. With the right
// checksum it may touch a word. With a wrong one it must be printed as IBANs are.
func (s *scanner) ibanAt(i, floor int, before label) number {
	country, start := s.countryBefore(i, floor)
	length, capitals := ibanLength(strings.ToUpper(country)), country == strings.ToUpper(country)
	if length == 0 || s.gap(i) != "" && !capitals && !before.is(s.labels.iban) {
		return number{}
	}
	var buffer [longestNumber]byte
	code, digits := append(buffer[:0], country...), 0
	last, taken := i-1, 0
	for len(code) < length {
		if last++; !s.joined(last) {
			return number{}
		}
		text := s.textOf(s.tokens[last])
		if s.gap(last) != "" && !s.digitsAt(last) && len(text) > 4 && !s.glued(last+1) {
			return number{} // A word of the sentence, which would pass the checksum once in 97.
		}
		taken = min(len(text), length-len(code))
		code = append(code, text[:taken]...)
		if s.digitsAt(last) {
			digits += taken
		}
	}
	end := s.tokens[last].start + int32(taken)
	if s.withinIdentifier(start, end) || digits < length/3 {
		return number{}
	}
	inFours := s.inFours(i, last)
	printed := inFours && capitals && start == s.tokens[i-1].start && s.gap(i) == "" && s.digitsAt(last) && digits >= length-7
	if printed && !before.is(s.labels.impersonal) || (inFours || capitals || digits == length-2) && passesMod97(code) {
		return number{span{start, end}, iban, last, length}
	}
	return number{}
}

// countryBefore returns the two letters before token i, and where they start.
func (s *scanner) countryBefore(i, floor int) (country string, start int32) {
	if i-1 <= floor || s.digitsAt(i-1) || !s.joined(i) {
		return "", 0
	}
	switch letters := s.textOf(s.tokens[i-1]); {
	case len(letters) == 2 || len(letters) > 2 && s.gap(i) == "":
		return letters[len(letters)-2:], s.tokens[i-1].end - 2
	case len(letters) == 1 && i-2 > floor && s.joined(i-1) && len(s.textOf(s.tokens[i-2])) == 1:
		return s.textOf(s.tokens[i-2]) + letters, s.tokens[i-2].start
	}
	return "", 0
}

// inFours reports whether the groups after a country code break every four characters.
func (s *scanner) inFours(first, last int) bool {
	size := 2
	for j := first; j <= last; j++ {
		if s.gap(j) != "" && size%4 != 0 {
			return false
		}
		size += len(s.textOf(s.tokens[j]))
	}
	return true
}

const ibanLengths = "AD24 AE23 AL28 AT20 AZ28 BA20 BE16 BG22 BH22 BI27 BR29 BY28 CH21 CI28 CM27 CR22 CY28 CZ24 " +
	"DE22 DJ27 DK18 DO28 DZ26 EE20 EG29 ES24 FI18 FK18 FO18 FR27 GB22 GE22 GI23 GL18 GR27 GT28 HN28 HR21 HU28 " +
	"IE22 IL23 IQ23 IS26 IT27 JO30 KW30 KZ20 LB28 LC32 LI21 LT20 LU20 LV21 LY25 MA28 MC27 MD24 ME22 MK19 MN20 " +
	"MR27 MT31 MU30 NI28 NL18 NO15 OM23 PK24 PL28 PS29 PT25 QA29 RO24 RS22 RU33 SA24 SC31 SD18 SE24 SI19 SK24 " +
	"SM27 SN28 SO23 ST25 SV28 TL23 TN24 TR26 UA29 VA22 VG24 XK20 YE30"

// ibanLength returns how long a country's IBANs are, or 0 if it has none.
func ibanLength(country string) int {
	at := strings.Index(ibanLengths, country)
	if country == "" || at%5 != 0 {
		return 0
	}
	return mustAtoi(ibanLengths[at+2 : at+4])
}

package screen

import "strings"

func passesLuhn(digits []byte) bool {
	sum := 0
	for i, c := range digits {
		d := int(c - '0')
		if (len(digits)-i)%2 == 0 {
			d = d*2%10 + d/5
		}
		sum += d
	}
	return sum%10 == 0
}

// isMajorCard reports the prefix and length of Visa, Mastercard, American
// Express, Diners Club, JCB, Discover or UnionPay.
func isMajorCard(digits []byte) bool {
	prefix := string(digits[:4])
	within := func(low, high string) bool { return prefix >= low && prefix[:len(high)] <= high }
	switch len(digits) {
	case 13:
		return within("4", "4")
	case 14:
		return within("300", "305") || within("36", "36") || within("38", "38")
	case 15:
		return within("34", "34") || within("37", "37")
	case 16:
		return within("4", "4") || within("51", "55") || within("2221", "2720") || within("3528", "3589") ||
			within("6011", "6011") || within("62", "62") || within("644", "65")
	case 19:
		return within("4", "4") || within("62", "62")
	}
	return false
}

// mayBeCard reports a prefix that any card network uses. Fifteen digits from 35
// are a phone's IMEI, which passes Luhn too.
func mayBeCard(digits []byte) bool {
	prefix := string(digits[:2])
	issued := prefix >= "22" && prefix <= "27" || prefix >= "30" && prefix <= "69"
	return issued && (prefix != "35" || len(digits) != 15)
}

// mayBeIssued reports a prefix that some card has, counting airline, fuel and national
// cards. Too many other numbers have these, so it is for digits grouped as on a card.
func mayBeIssued(digits []byte) bool {
	prefix := string(digits[:2])
	return prefix >= "10" && prefix <= "27" || prefix >= "30"
}

// startsLikeCard reports the first digit of a large network, or four digits in even
// steps, as people make up 1234 and 1111. Receipt numbers start with anything.
func startsLikeCard(digits []byte) bool {
	step := func(i int) int { return (10 + int(digits[i+1]) - int(digits[i])) % 10 }
	madeUp := step(0) == step(1) && step(1) == step(2)
	return madeUp || digits[0] >= '3' && digits[0] <= '6' || isMajorCard(digits)
}

// isProductCode reports an EAN-13 or GTIN-14 by its check digit. Fourteen digits
// that could be a Diners Club card count only when they are called a reference.
func isProductCode(digits []byte, calledReference bool) bool {
	if len(digits) != 13 && (len(digits) != 14 || isMajorCard(digits) && !calledReference) {
		return false
	}
	sum := 0
	for i, c := range digits {
		sum += int(c-'0') * (3 - (len(digits)-i)%2*2)
	}
	return sum%10 == 0
}

// passesNIRKey checks the month and the two-digit key of a French NIR, in which
// Corsica's departments 2A and 2B count as 19 and 18.
func passesNIRKey(digits []byte) bool {
	text := strings.Replace(strings.Replace(string(digits), "2A", "19", 1), "2B", "18", 1)
	month := text[3:5]
	return (month >= "01" && month <= "12" || month == "20") && 97-mod97(0, text[:13]) == int(text[13]-'0')*10+int(text[14]-'0')
}

// passesMod97 is the check of ISO 13616.
func passesMod97(code []byte) bool {
	return isDigit(code[3]) && mod97(mod97(0, string(code[4:])), string(code[:4])) == 1
}

// mod97 carries a remainder on through text, in which A is 10 and Z is 35.
func mod97(remainder int, text string) int {
	for i := range len(text) {
		if c := text[i]; isDigit(c) {
			remainder = (remainder*10 + int(c-'0')) % 97
		} else {
			remainder = (remainder*100 + int(lower(c)) - 'a' + 10) % 97
		}
	}
	return remainder
}

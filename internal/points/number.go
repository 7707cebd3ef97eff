package points

import (
	"strconv"
	"strings"
)

// decimals parses numbers and notes how the file marks its decimals, since only
// the other cells can tell whether 1,234 is about one or about a thousand.
type decimals struct{ point, comma markUse }

type markUse struct {
	plain    bool // it has been seen where it can only mark decimals
	doubtful cell // the first where it could part thousands
}

func (m *markUse) seen() bool { return m.plain || m.doubtful.text != "" }

// doubt returns a cell that the file as a whole leaves open to two readings.
func (d *decimals) doubt(separator byte) (cell, bool) {
	usual, unusual := &d.point, &d.comma
	if separator == ';' {
		usual, unusual = unusual, usual
	}
	if unusual.doubtful.text != "" && (usual.seen() || !unusual.plain) {
		return unusual.doubtful, true
	}
	return usual.doubtful, usual.doubtful.text != "" && unusual.seen()
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

// parse reads a decimal number, correctly rounded. One too large comes back infinite.
func (d *decimals) parse(c cell) (value float64, ok bool) {
	text, negative := cutSign(c.text)
	mark, digits := scanDigits(text, 0, 0)
	end, places := mark, 0
	if mark < len(text) && (text[mark] == '.' || text[mark] == ',') {
		end, digits = scanDigits(text, mark+1, digits)
		places = end - mark - 1
	}
	if mark+places == 0 || end < len(text) && !isExponent(text[end:]) {
		return 0, false
	}
	if end > mark {
		d.note(c, text[mark], places == 3 && end == len(text) && mark >= 1 && mark <= 3 && text[0] != '0')
	}

	if end == len(text) && mark+places < len(powersOfTen) {
		value = float64(digits) / powersOfTen[places] // both are exact, so this rounds once (Clinger 1990)
	} else {
		spelling := append(make([]byte, 0, 32), text...)
		if end > mark {
			spelling[mark] = '.'
		}
		value, _ = strconv.ParseFloat(string(spelling), 64) // the only error left is overflow
	}
	if negative {
		value = -value
	}
	return value, true
}

func (d *decimals) note(c cell, mark byte, couldPartThousands bool) {
	use := &d.point
	if mark == ',' {
		use = &d.comma
	}
	if !couldPartThousands {
		use.plain = true
	} else if use.doubtful.text == "" {
		use.doubtful = c
	}
}

func cutSign(text string) (rest string, negative bool) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return strings.CutPrefix(text, "−") // the typographer's minus
}

// scanDigits carries a whole number on through the digits from an offset. It may wrap round.
func scanDigits(text string, at int, digits int64) (int, int64) {
	for ; at < len(text) && text[at]-'0' <= 9; at++ {
		digits = 10*digits + int64(text[at]-'0')
	}
	return at, digits
}

func isExponent(text string) bool {
	start := 1
	if len(text) > 1 && (text[1] == '+' || text[1] == '-') {
		start++
	}
	end, _ := scanDigits(text, start, 0)
	return (text[0] == 'e' || text[0] == 'E') && end > start && end == len(text)
}

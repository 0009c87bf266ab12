import java.time.Instant
import java.time.LocalDateTime
import java.time.ZoneId
import java.time.format.DateTimeFormatter

def work() {
    def monthFormat = DateTimeFormatter.ofPattern('yyyy-MM')
    def fullFormat = DateTimeFormatter.ofPattern('yyyy-MM-dd HH:mm:ss')
    def zone = ZoneId.systemDefault()
    def byMonth = [:]
    def total = 0
    for (i in 0..<10000) {
        def placed = Instant.ofEpochSecond(1700000000L + i * 9973).atZone(zone)
        def month = placed.format(monthFormat)
        byMonth[month] = (byMonth[month] ?: 0) + 1
        def due = LocalDateTime.parse(placed.format(fullFormat), fullFormat).plusDays(30)
        total += due.dayOfMonth + due.hour
    }
    total * 100 + byMonth.size()
}

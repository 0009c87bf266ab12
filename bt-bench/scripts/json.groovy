import groovy.json.JsonOutput
import groovy.json.JsonSlurper

def work() {
    def users = []
    for (i in 0..<20000) users << [id: i, name: 'user ' + i, tags: ['a', 'b'], ok: true]
    new JsonSlurper().parseText(JsonOutput.toJson(users)).size()
}

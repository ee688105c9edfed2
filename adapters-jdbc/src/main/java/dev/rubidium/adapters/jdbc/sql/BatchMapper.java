package dev.rubidium.adapters.jdbc.sql;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Update;

/** Writes many rows of any table with one statement. */
interface BatchMapper {
    @Insert("INSERT INTO #{table} (scheduler, #{columns}) #{source}")
    void insert(Sql table, Sql columns, Sql source);

    @Update("#{statement}")
    int write(Sql statement);

    @Update("UPDATE #{hint}#{table} SET #{changes} WHERE #{keys}")
    void updateListed(Sql hint, Sql table, Sql changes, Sql keys);

    @Update("DELETE #{hint}FROM #{table} WHERE #{keys}")
    int deleteListed(Sql hint, Sql table, Sql keys);
}
